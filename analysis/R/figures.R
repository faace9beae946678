# The report's figures, and which of them a study gets.

# The words of the study's option report-figures.
figures_asked_for <- function(results) {
  unique(unlist(strsplit(as.character(stats::na.omit(results$runs$figures)), "[ ,\t\n]+")))
}

# Each word is a figure's name, perhaps with a *, or "usual". Without any, the study gets the usual ones.
figures_for <- function(results, words = figures_asked_for(results)) {
  words <- setdiff(words, "")
  every <- every_figure(results)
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
figure <- function(name, title, plot, is_usual = TRUE) {
  list(name = name, title = title, plot = function() plot, is_usual = function() is_usual)
}

every_figure <- function(results) {
  made <- new.env()
  delayedAssign("fluid", plots_against_fluid(results), assign.env = made)
  c(
    list(
      figure("u-curve", "Flow duration and queue against the fixed rate", plot_u_curve(results)),
      figure("best-rate", "The best fixed rate, and adaptive RCP", plot_best_rate(results)),
      figure("deployment", "What each change to the network buys", plot_by_deployment(results)),
      figure("stable-region", "Where RCP is stable", made$fluid$region),
      figure("convergence", "Round trips to converge", made$fluid$convergence)
    ),
    # A grid of gains says more as a map than as a panel for each value.
    sweep_figures(results, are_usual = is.null(made$fluid$region)),
    list(
      figure("afct-by-size", "AFCT against flow size", plot_against_size(results, "afct")),
      figure("maxFct-by-size", "Maximum FCT against flow size", plot_against_size(results, "max")),
      figure(
        "median-slowdown-by-size", "Median slowdown against flow size", plot_against_size(results, "slowdown"),
        has_scalar(results, "sizeFileMean")
      ),
      figure("slowdown-by-size", "Tail slowdown against flow size", plot_against_size(results, "slowdownP99")),
      figure("fairness", "Fairness against the timescale", plot_fairness(results)),
      figure("links", "Utilization of each link", plot_links(results), any(results$routes$share < 1)),
      figure("time", "Rate, queue and flows over time", plot_over_time(results)),
      figure(
        "router", "What the router sees", plot_over_time(results, "router"),
        length(varied(results)) == 0 && !has_scalar(results, "afct")
      ),
      figure("fluid-model", "Rate and queue against the fluid model", made$fluid$time),
      figure("phase-plane", "The phase plane", made$fluid$phase),
      figure("coexistence", "The two classes of the coexistence queue", plot_over_time(results, "coexistence")),
      figure("watched-flows", "Watched flows", plot_watched_flows(results))
    )
  )
}

# Each result against each iteration variable.
sweep_figures <- function(results, are_usual) {
  main <- main_scalars(results)
  axes <- axis_variables(results, if (length(swept(results)) > 0) swept(results) else varied(results))
  sweeps <- expand.grid(
    scalar = unique(c(main, rownames(scalar_kinds), results$scalars$name[is.na(results$scalars$bin)])),
    variable = union(axes, varied(results)), stringsAsFactors = FALSE
  )
  unname(Map(function(scalar, variable) {
    title <- paste(fcoalesce(scalar_kinds$title[match(scalar, rownames(scalar_kinds))], scalar), "against", variable)
    figure(
      paste(scalar, "by", variable, sep = "-"), title, plot_against_variable(results, scalar, variable),
      scalar %in% main && variable %in% axes && are_usual
    )
  }, sweeps$scalar, sweeps$variable))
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
    if (has_scalar(results, "afct")) c("afct", "fctP99", "meanActiveFlows"),
    if (has_scalar(results, "afctShort") && has_scalar(results, "afctLong")) c("afctShort", "afctLong"),
    if (!has_scalar(results, "afct") || has_long_flows(results)) "throughputPerFlow",
    if (!has_scalar(results, "afct")) c("utilization", "jainIndex", "convergenceTime"),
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
