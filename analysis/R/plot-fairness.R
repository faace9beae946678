#' Jain's index of all long-lived flows against the length of the windows that their rates are taken over
#'
#' @param results The runs of one config, from [select_runs()].
#' @return A ggplot, or NULL unless two such flows ran together for at least two timescales.
plot_fairness <- function(results) {
  results <- some_points(results, swept(results))
  binned <- results$scalars[startsWith(results$scalars$name, "binJain") & is_monitor(results$scalars$module)]
  if (uniqueN(binned$bin) < 2) {
    return(NULL)
  }
  windows <- dcast(binned, id + module + bin ~ name, value.var = "value")
  windows$protocol <- protocols_of(results, windows$id, windows$module)
  windows <- lay_out(results, windows, swept(results), by_module = FALSE)
  setnames(windows, paste0("binJain", c("Timescale", "P10", "P50", "P90")), c("timescale", "low", "median", "high"))
  # The engines leave these out, but older result files have them.
  too_few <- which(results$runs$end[match(windows$id, results$runs$id)] < 10 * windows$timescale)
  set(windows, too_few, c("low", "high"), NA_real_)
  keys <- c("panel", "series", "protocol", "folder", "timescale")
  data <- windows[, lapply(.SD, mean), by = keys, .SDcols = c("low", "median", "high")]

  note <- caption_of(
    "The median over windows, with bars from the 10th to the 90th percentile; means of repetitions.",
    if (anyNA(data$low)) "A point without a bar rests on fewer than 10 windows.", attr(results, "note")
  )
  words <- translator(results)
  apart <- position_dodge(0.08)
  ggplot(data, aes(.data$timescale, .data$median, colour = .data$series)) +
    geom_linerange(
      aes(ymin = .data$low, ymax = .data$high),
      position = apart, alpha = 0.6, na.rm = TRUE, show.legend = FALSE
    ) +
    geom_line(aes(linetype = .data$series), position = apart) +
    geom_point(aes(shape = .data$series), position = apart, size = 1.8) +
    scale_x_log10("Timescale (s)", labels = short_numbers, guide = thinned_axis()) +
    scale_y_continuous(result_title("jainIndex"), limits = c(0, 1)) +
    series_scales(data, words) +
    panels(data, words) +
    labs(caption = note) +
    theme_rcpsim()
}
