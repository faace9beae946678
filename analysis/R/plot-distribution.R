#' The cumulative distribution of the completion times
#'
#' Repetitions are pooled, and so are the groups of one protocol where there are more than 12. Each run records 44
#' quantiles, between which the curve is interpolated. Version 0.1.0 recorded only four percentiles, so if
#' any run is of that version, those are drawn instead.
#'
#' @param results The runs of one config, from [select_runs()].
#' @return A ggplot, or NULL unless some group completed 10 flows in a run.
plot_distribution <- function(results) {
  is_many <- groups_in_a_run(results) > most_groups
  results <- some_points(results, swept(results), if (is_many) 1 else groups_in_a_run(results))
  counts <- results$scalars[results$scalars$name == "flowsCompleted"]
  is_whole <- all(counts$id[counts$value > 0] %in% results$scalars$id[results$scalars$name == "binFctQuantile"])
  knots <- if (is_whole) results$scalars[results$scalars$name == "binFctQuantile"] else old_quantiles(results)
  if (!any(counts$value >= 10) || nrow(knots) == 0) {
    return(NULL)
  }
  knots$flows <- counts$value[counts[knots, on = c("id", "module"), which = TRUE]]
  knots$protocol <- protocols_of(results, knots$id, knots$module)
  knots$curve <- paste(knots$id, knots$module)
  if (is_many) {
    knots$module <- paste0("groups.", knots$protocol)
  }
  knots <- lay_out(results, knots[order(knots$bin)], swept(results), by_module = FALSE)
  keys <- c("panel", "series", "protocol", "folder")
  data <- knots[, if (is_whole) mixture(.SD) else mean_quantiles(.SD), by = keys]
  marks <- if (is_whole) spaced_marks(data, paste(data$panel, data$series), data$share) else data
  caption <- caption_of(
    if (is_whole) "Of the flows of all repetitions." else "These results hold only the percentiles that are marked.",
    if (is_many) "The groups of each protocol are taken together.", attr(results, "note"), unfinished_note(results)
  )
  words <- translator(results)
  ggplot(data[, c(keys, "x", "share"), with = FALSE], aes(.data$x, .data$share, colour = .data$series)) +
    geom_line(aes(linetype = .data$series)) +
    geom_point(aes(shape = .data$series), marks, size = 1.6) +
    scale_x_log10(titled("Completion time (s)", "fct_s"), labels = short_numbers, guide = thinned_axis()) +
    scale_y_continuous("Share of flows completed", limits = c(0, 1)) +
    series_scales(data, words) +
    panels(data, words) +
    labs(caption = caption) +
    theme_rcpsim()
}

old_quantiles <- function(results) {
  levels <- c(fctP50 = 500, fctP90 = 900, fctP99 = 990, fctP999 = 999)
  scalars <- with_sound_percentiles(results)$scalars
  knots <- scalars[scalars$name %in% names(levels) & !is.na(scalars$value)]
  knots$bin <- unname(levels[knots$name])
  knots
}

mean_quantiles <- function(knots) {
  levels <- split(knots, by = "bin")
  list(
    x = vapply(levels, function(level) stats::weighted.mean(level$value, level$flows), numeric(1)),
    share = as.numeric(names(levels)) / 1000
  )
}

# The share of all the flows that finished within each time. Each `curve` is one group in one run.
mixture <- function(knots) {
  # The tail's knots are far apart, and the steep parts' close together: points are taken from both.
  times <- c(
    stats::quantile(knots$value, seq(0, 1, length.out = 60), type = 1, names = FALSE),
    exp(seq(log(min(knots$value)), log(max(knots$value)), length.out = 40))[2:39]
  )
  times <- sort(unique(signif(times, 12)))
  finished <- lapply(split(seq_len(nrow(knots)), knots$curve), function(rows) {
    own <- signif(knots$value[rows], 12)
    last <- findInterval(times, own)
    from <- pmax(last, 1)
    to <- pmin(last + 1, length(own))
    part <- ifelse(to > from, log(times / own[from]) / log(own[to] / own[from]), 0)
    knots$flows[rows[1]] * (knots$bin[rows][from] + part * (knots$bin[rows][to] - knots$bin[rows][from])) * (last > 0)
  })
  share <- Reduce(`+`, finished) / 1000 / sum(knots$flows[!duplicated(knots$curve)])
  # The curve rises from the axis even if many flows took the least time.
  list(x = c(times[1][share[1] > 0], times), share = c(0[share[1] > 0], share))
}
