# What a result is compared with under processor sharing.
sharing_results <- c(
  afct = "psAfct", afctShort = "psAfctShort", afctLong = "psAfctLong", meanActiveFlows = "psActiveFlows"
)
share_names <- c(
  "utilization", "lossProbability", "lossShare", "fallbackShare", "jainIndex", "rttWeightedJainIndex",
  "shortTermJainIndex", "windowCorrelation", "maxMinIndex"
)

#' A scalar against an iteration variable, with 95% intervals over the repetitions
#'
#' Other iteration variables become shades or panels. AFCT and active flows are drawn with those of processor sharing,
#' AFCT also with SRPT and [sharing_fct()], and throughput per flow with [chain_max_min()]. Studies of Randomized TCP
#' get [binomial_rate()], [window_correlation()] and [burst_loss()].
#'
#' @param results The runs of one config, from [select_runs()].
#' @param scalar The name of a result of a group or a link, such as `"afct"` or `"lossProbability"`; or one of the
#'   derived `"throughputPerFlow"` and `"fallbackShare"`.
#' @param variable The name of an iteration variable.
#' @return A ggplot, or NULL if no run has a value for the scalar.
plot_against_variable <- function(results, scalar, variable) {
  if (!variable %in% results$variables$variable) {
    stop("there is no iteration variable '", variable, "' in these runs", call. = FALSE)
  }
  results <- pooled(results)
  modules <- unique(results$scalars$module[results$scalars$name == scalar])
  is_link <- !all(modules %in% results$groups$module | is_monitor(modules))
  links <- if (is_link) busiest_links(results)
  others <- setdiff(swept(results), in_step_with(results, variable))
  results <- some_points(results, others, if (is_link) length(links) else groups_in_a_run(results))
  cuts <- c(if (is_link) attr(links, "note") else pooling_note(results), attr(results, "note"))
  results <- with_sound_percentiles(results, scalar)
  axis <- c(variable_axis(results, variable), list(others = others, links = links))
  ideals <- c(
    "processor sharing" = if (scalar %in% names(sharing_results)) sharing_results[[scalar]],
    switch(scalar,
      afct = c(SRPT = "srptAfct", "M/G/1 formula" = "formulaAfct"),
      throughputPerFlow = if (nrow(scalar_rows(results, "maxMinRate")) > 0) c("max-min" = "maxMinRate")
    ),
    formula = if (scalar %in% names(randomized_formulas) && has_randomized_study(results)) paste0(scalar, "Formula")
  )
  data <- estimate_by_variable(results, scalar, axis, by_module = length(ideals) > 0)
  if (nrow(data) == 0) {
    return(NULL)
  }
  # Any other result is a count, a time or a share, unless it is the user's own and has been negative.
  least <- if (scalar == "windowCorrelation") -1 else if (min(data$lowest) < 0) -Inf else 0
  data <- within_bounds(data, least, if (scalar %in% share_names) 1 else Inf)
  caption <- caption_of(interval_note(data), range_note(data), percentile_note(results, scalar), cuts)
  data$line <- data$series
  for (name in names(ideals)) {
    ideal <- estimate_by_variable(results, ideals[[name]], axis, by_module = TRUE)
    data <- rbind(data, if (any(ideal$mean > 0)) as_ideal(ideal[ideal$mean > 0], name), fill = TRUE)
  }
  if (scalar %in% names(sharing_results)) {
    caption <- caption_of(caption, unfinished_note(results))
  }
  # Times stay in seconds, as in the papers.
  unit <- if (result_unit(scalar) == "s") c(s = 1) else fitting_unit(data$mean, result_unit(scalar))
  for (column in c("mean", "low", "high", "lowest", "highest")) {
    set(data, j = column, value = data[[column]] / unit[[1]])
  }
  is_wide <- min(data$mean) > 0 && max(data$mean) / min(data$mean) > 50
  scale_y <- if (is_wide) scale_y_log10 else scale_y_continuous
  # Names of categories read best side by side with their marks.
  coordinates <- if (is.numeric(data$x)) coord_cartesian else coord_flip
  words <- translator(results)

  ggplot(data, aes(.data$x, .data$mean, colour = .data$series, group = paste(.data$series, .data$line))) +
    variable_marks(data, foot = if (is_wide) min(data$mean) / 2 else 0) +
    (if (is.numeric(data$x)) axis$scale else axis$downwards) +
    scale_y(result_title(scalar, names(unit)), labels = plain_numbers, guide = thinned_axis()) +
    coordinates(ylim = if (is_wide) log_limits(data)) +
    (if (!is_wide) expand_limits(y = 0)) +
    series_scales(data, words) +
    panels(data, words) +
    labs(caption = caption) +
    theme_rcpsim()
}

# Categories have no order, so no line joins them; there processor sharing is a level to compare with.
variable_marks <- function(data, foot) {
  position <- if (is.numeric(data$x)) "identity" else position_dodge(0.4)
  real <- data[!is_ideal(data)]
  ideal <- data[is_ideal(data)]
  level <- aes(ymin = .data$mean, ymax = .data$mean, linetype = .data$series)
  list(
    if (is.numeric(data$x)) geom_line(aes(linetype = .data$series)),
    if (!is.numeric(data$x) && nrow(ideal) > 0) geom_errorbar(level, data = ideal, width = 0.6),
    interval_bars(real, foot, position = position),
    geom_point(aes(shape = .data$series), real, position = position, size = if (uniqueN(data$x) > 20) 1.2 else 1.9)
  )
}

estimate_by_variable <- function(results, scalar, axis, by_module) {
  rows <- scalar_rows(results, scalar)
  # Fairness among all flows says more than that within each group.
  if (any(is_monitor(rows$module))) {
    rows <- rows[is_monitor(rows$module)]
  }
  is_link <- !all(rows$module %in% results$groups$module | is_monitor(rows$module))
  if (is_link) {
    rows <- rows[rows$module %in% axis$links]
  }
  if (nrow(rows) == 0) {
    return(rows)
  }
  rows$protocol <- protocols_of(results, rows$id, rows$module)
  rows$x <- axis$x[match(rows$id, axis$id)]
  rows <- lay_out(results, rows, axis$others, is_link || (by_module && !is_pooled(results)))
  estimate(rows, c("panel", "series", "protocol", "folder", "x"))
}

scalar_rows <- function(results, scalar) {
  rows_of <- function(name) {
    wanted <- results$scalars$name == name
    results$scalars[wanted, c("id", "module", "value")]
  }
  beside <- function(rows, name) {
    other <- rows_of(name)
    other$value[match(paste(rows$id, rows$module), paste(other$id, other$module))]
  }
  if (endsWith(scalar, "Formula")) {
    rows <- scalar_rows(results, sub("Formula$", "", scalar))
    rows$value <- randomized_reference(results, rows, sub("Formula$", "", scalar))
    return(rows[is.finite(rows$value) & !rows$module %in% setdiff(results$links$module, crossed_links(results))])
  }
  rows <- rows_of(switch(scalar,
    throughputPerFlow = , maxMinRate = , formulaAfct = "throughput", fallbackShare = "fallbacks", scalar
  ))
  if (scalar == "maxMinRate") {
    recorded <- beside(rows, "maxMinThroughput") / beside(rows, "meanActiveFlows")
    has_others <- beside(rows, "flowsCompleted") + beside(rows, "flowsUnfinished") > 0
    rows$value <- fcoalesce(max_min_reference(results, rows), fifelse(has_others, NA_real_, recorded))
  } else if (scalar == "formulaAfct") {
    rows$value <- sharing_reference(results, rows)
  } else if (scalar == "throughputPerFlow") {
    rows$value <- rows$value / beside(rows, "meanActiveFlows")
  } else if (scalar == "fallbackShare") {
    # Long-lived flows are in neither count, but they are always active.
    counted <- beside(rows, "flowsCompleted") + beside(rows, "flowsUnfinished")
    rows$value <- rows$value / ifelse(counted > 0, counted, round(beside(rows, "meanActiveFlows")))
  }
  rows[is.finite(rows$value)]
}

# For each run `id` its `x`, and the `scale` for them. Categories also have one that lists them `downwards`.
variable_axis <- function(results, name) {
  is_chosen <- results$variables$variable == name
  values <- with_words(results$variables[is_chosen])
  if (anyNA(values$number)) {
    labels <- stats::setNames(values$shown, values$value)[!duplicated(values$value)]
    scale <- function(...) scale_x_discrete(titled(values$label[1], name), labels = labels, ...)
    x <- factor(values$value, names(labels))
    return(list(id = values$id, x = x, scale = scale(), downwards = scale(limits = rev)))
  }
  unit <- fitting_unit(stats::median(unique(values$number)), values$unit[1])
  x <- values$number / unit[[1]]
  scale <- if (min(x) > 0 && max(x) / min(x) >= 20) scale_x_log10 else scale_x_continuous
  breaks <- if (uniqueN(x) <= 9) unique(x) else waiver()
  title <- titled(with_unit(values$label[1], names(unit)), with_unit(name, names(unit)))
  list(id = values$id, x = x, scale = scale(title, breaks = breaks, labels = short_numbers, guide = thinned_axis()))
}
