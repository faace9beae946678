# The report's figures, and which of them a study gets.

# The words of the study's option report-figures.
figures_asked_for <- function(results) {
  unique(unlist(strsplit(as.character(stats::na.omit(results$runs$figures)), "[ ,\t\n]+")))
}

# Each word is a figure's name, perhaps with a *, or "usual". Without any, the study gets the usual ones.
figures_for <- function(results, words = figures_asked_for(results), size_unit = "packets") {
  words <- setdiff(words, "")
  every <- every_figure(results, size_unit)
  chosen <- do.call(c, lapply(if (length(words) > 0) words else "usual", function(word) {
    pattern <- paste0("^\\Q", gsub("*", "\\E.*\\Q", gsub("\\", "", word, fixed = TRUE), fixed = TRUE), "\\E$")
    is_meant <- function(figure) {
      if (word == "usual") figure$is_usual() else grepl(pattern, figure$name, ignore.case = TRUE, perl = TRUE)
    }
    lapply(Filter(is_meant, every), c, word = word)
  }))
  chosen[!duplicated(vapply(chosen, `[[`, character(1), "name"))]
}

# Neither a plot nor whether it is usual is worked out before it is asked for. The plot is NULL if it does not apply.
# Of the usual figures, those with the lowest `priority` lead the page.
figure <- function(name, title, plot, is_usual = TRUE, priority = 9, result = "") {
  list(
    name = name, title = title, plot = function() plot, is_usual = function() is_usual, priority = priority,
    result = result
  )
}

# For each figure that was drawn: 1 to 3 for those that lead, and otherwise NA. A study's own choice comes first.
leading_ranks <- function(figures) {
  priorities <- vapply(figures, function(figure) if (figure$word == "usual") figure$priority else 0, numeric(1))
  match(rank(priorities, ties.method = "first"), 1:3)
}

every_figure <- function(results, size_unit) {
  made <- new.env()
  delayedAssign("fluid", plots_against_fluid(results), assign.env = made)
  summary <- pooled(results)
  has_ends <- has_scalar(results, "afct")
  delayedAssign("has_rivals", uniqueN(schemes_of_runs(results)$name) > 1 || uniqueN(results$groups$protocol) > 1)
  by_size <- function(name, measure, ...) {
    title <- paste(result_label(size_measures[[measure]]), "against flow size")
    figure(paste0(name, "-by-size"), title, plot_against_size(summary, measure, size_unit), ...)
  }
  c(
    list(
      figure("u-curve", "Flow duration and queue against the fixed rate", plot_u_curve(results), priority = 1),
      figure("best-rate", "The best fixed rate, and adaptive RCP", plot_best_rate(results), priority = 1),
      figure("deployment", "What each change to the network buys", plot_by_deployment(results), priority = 1),
      figure("stable-region", "Where RCP is stable", made$fluid$region, priority = 1),
      figure("convergence", "Round trips to converge", made$fluid$convergence, priority = 3)
    ),
    # A grid of gains says more as a map than as a panel for each value.
    sweep_figures(summary, are_usual = is.null(made$fluid$region)),
    list(
      by_size("afct", "afct", priority = 4),
      figure("fct-distribution", "Distribution of completion times", plot_distribution(results), priority = 3),
      by_size("maxFct", "max"),
      by_size("mean-slowdown", "meanSlowdown", is_pooled(summary)),
      by_size("median-slowdown", "slowdown"),
      by_size("slowdown", "slowdownP99"),
      figure(
        "throughput-delay", "Throughput against delay", plot_against_delay(results),
        has_long_flows(results) && (has_rivals || has_trace(results$parameters)),
        priority = if (has_rivals && has_trace(results$parameters)) 1 else 7.5
      ),
      figure(
        "throughput-mean-delay", "Throughput against mean delay",
        plot_against_delay(results, delay = "meanQueueingDelay"), FALSE
      ),
      figure(
        "afct-delay", "Completion time against delay",
        plot_against_delay(results, if (has_scalar(results, "meanBurstTime")) "meanBurstTime" else "afct"), FALSE
      ),
      figure("fairness", "Fairness against the timescale", plot_fairness(results), priority = 8),
      figure("max-min", "Throughput against the max-min fair one", plot_max_min(results), priority = 1),
      figure("network", "Utilization across the network", plot_network(results), priority = 2.2),
      figure("network-queue", "Queues across the network", plot_network(results, "meanQueue"), priority = 7),
      figure("network-loss", "Loss across the network", plot_network(results, "lossProbability"), priority = 7),
      figure("tiers", "Utilization by tier", plot_tiers(results), priority = 6),
      figure(
        "links", "Utilization of the busiest links", plot_links(results),
        any(results$routes$share < 1) || length(data_links(results)) > most_links, priority = 6
      ),
      figure("time", "Rate, queue and flows over time", plot_over_time(summary), priority = if (has_ends) 5 else 2.5),
      figure(
        "router", "What the router sees", plot_over_time(summary, "router"), length(varied(results)) == 0 && !has_ends
      ),
      figure("fluid-model", "Rate and queue against the fluid model", made$fluid$time, priority = 8),
      figure("phase-plane", "The phase plane", made$fluid$phase),
      figure(
        "coexistence", "The two classes of the coexistence queue", plot_over_time(summary, "coexistence"), priority = 6
      ),
      figure("watched-flows", "Watched flows", plot_watched_flows(results), priority = 6),
      figure("packet-trace", "Packets of the traced flows", plot_packet_trace(results), priority = 0.5)
    )
  )
}

# Each result against each iteration variable.
sweep_figures <- function(results, are_usual) {
  main <- main_scalars(results)
  axes <- axis_variables(results, if (length(swept(results)) > 0) swept(results) else varied(results))
  sweeps <- expand.grid(
    scalar = unique(c(main, names(derived_results), results$scalars$name[is.na(results$scalars$bin)])),
    variable = union(axes, varied(results)), stringsAsFactors = FALSE
  )
  unname(Map(function(scalar, variable, label) {
    priority <- if (!variable %in% axes[1]) 9 else switch(scalar, meanQueue = 7, if (scalar == main[1]) 2 else 9)
    figure(
      paste(scalar, "by", variable, sep = "-"), paste(result_label(scalar), "against", uncapitalized(label)),
      plot_against_variable(results, scalar, variable), scalar %in% main && variable %in% axes && are_usual,
      result = scalar, priority = priority
    )
  }, sweeps$scalar, sweeps$variable, variable_label(results, sweeps$variable)))
}

has_scalar <- function(results, name) {
  any(results$scalars$name == name & results$scalars$value > 0, na.rm = TRUE)
}

has_long_flows <- function(results) {
  any(results$parameters$name == "numFlows" & results$parameters$number > 0, na.rm = TRUE)
}

# Without flows that end there is no AFCT, and rates and queues are what counts.
main_scalars <- function(results) {
  c(
    if (has_scalar(results, "meanBurstTime")) "meanBurstTime",
    if (has_scalar(results, "afct")) c("afct", "fctP99", "meanActiveFlows"),
    if (has_scalar(results, "afctShort") && has_scalar(results, "afctLong")) c("afctShort", "afctLong"),
    if (!has_scalar(results, "afct") || has_long_flows(results)) "throughputPerFlow",
    if (!has_scalar(results, "afct")) c("utilization", "jainIndex", "convergenceTime"),
    if (has_scalar(results, "maxMinIndex")) c("maxMinIndex", "maxMinDeviation"),
    "meanQueue",
    "lossProbability",
    measures_of(results$groups$protocol)
  )
}

# Numbers make the better axis, and of variables that go in step one is enough.
axis_variables <- function(results, variables) {
  numeric <- Filter(function(name) is_numeric_variable(results, name), variables)
  chosen <- character()
  for (name in if (length(numeric) > 0) numeric else variables) {
    if (!any(vapply(chosen, function(other) name %in% in_step_with(results, other), logical(1)))) {
      chosen <- c(chosen, name)
    }
  }
  chosen
}
