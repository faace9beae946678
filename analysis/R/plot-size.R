size_measures <- data.frame(
  row.names = c("afct", "max", "p99", "slowdown", "slowdownP99"),
  column = c("binAfct", "binMaxFct", "binFctP99", "binSlowdownP50", "binSlowdownP99"),
  label = c(
    "AFCT (s)", "Maximum FCT (s)", "99th percentile of FCT (s)", "Median slowdown", "99th percentile of slowdown"
  )
)

#' Completion time against flow size, with exact processor sharing and SRPT on the same flows
#'
#' The AFCT is also drawn with [sharing_fct()] and [slow_start_fct()], where they apply.
#'
#' @param results The runs of one config, from [select_runs()].
#' @param measure For each size bin: `"afct"`, the mean; `"max"`, the longest in any repetition; `"p99"`, the 99th
#'   percentile; `"slowdown"` and `"slowdownP99"`, the median slowdown and its 99th percentile.
#' @return A ggplot, or NULL unless flows of different sizes completed. A bin's median takes 10 flows in a run, and its
#'   99th percentile 100.
plot_against_size <- function(results, measure = "afct") {
  measure <- match.arg(measure, rownames(size_measures))
  column <- size_measures[measure, "column"]
  results <- with_sound_percentiles(results)
  bins <- size_bins(results)
  if (!column %in% names(bins)) {
    return(NULL)
  }
  keys <- c("panel", "series", "protocol", "folder", "bin")
  real <- if (measure == "max") longest_by_size(bins, keys) else mean_by_size(bins, column, keys)
  # Flows of one size make no curve.
  if (uniqueN(real$bin) < 2) {
    return(NULL)
  }
  real <- within_bounds(real, least = if (grepl("slowdown", measure)) 1 else 0)
  ideals <- c("processor sharing" = if (!grepl("slowdown", measure)) "binPsAfct")
  if (measure == "afct") {
    sized <- data.table(id = bins$id, module = bins$module, size = bins$binMeanSize)
    bins$formula <- sharing_reference(results, sized)
    bins$slowStart <- slow_start_reference(results, sized)
    ideals <- c(ideals, SRPT = "binSrptAfct", "M/G/1 formula" = "formula", "slow start" = "slowStart")
  }
  ideals <- Filter(function(column) any(!is.na(bins[[column]])), ideals)
  curves <- Map(function(column, name) {
    ideal <- mean_by_size(bins, column, keys)
    as_ideal(ideal[paste(ideal$panel, ideal$bin) %in% paste(real$panel, real$bin)], name)
  }, ideals, names(ideals))
  data <- rbindlist(c(list(cbind(real, line = real$series)), curves), fill = TRUE)

  note <- if (measure == "max") "The longest in any repetition." else interval_note(real)
  if (measure %in% c("max", "p99")) {
    note <- paste(note, "The dashed line is a mean.")
  }
  left_out <- percentile_note(results, column)
  if (is.null(left_out) && nrow(real) < nrow(longest_by_size(bins, keys))) {
    note <- paste(note, "Sizes that most repetitions lack are not drawn.")
  }
  ggplot(data, aes(.data$size, .data$mean, colour = .data$series, group = paste(.data$series, .data$line))) +
    interval_bars(data, alpha = 0.5) +
    geom_line(aes(linetype = .data$series)) +
    geom_point(aes(shape = .data$series), size = 1.6, na.rm = TRUE) +
    scale_x_log10("Flow size (packets)", labels = plain_numbers, n.breaks = if (any(data$panel != "")) 4 else 7) +
    scale_y_log10(size_measures[measure, "label"], labels = plain_numbers) +
    log_view(data) +
    series_scales(data) +
    panels(data) +
    labs(caption = caption_of(note, range_note(real), left_out, unfinished_note(results))) +
    theme_rcpsim()
}

# A row for each size bin of each group in each run.
size_bins <- function(results) {
  binned <- results$scalars[!is.na(results$scalars$bin) & !startsWith(results$scalars$name, "binJain")]
  if (!any(binned$name == "binAfct" & !is.na(binned$value))) {
    return(NULL)
  }
  bins <- dcast(binned, id + module + bin ~ name, value.var = "value")
  bins$protocol <- protocols_of(results, bins$id, bins$module)
  # Groups on different paths have different ideals, so each gets a panel.
  lay_out(results, bins, swept(results), by_module = TRUE)
}

mean_by_size <- function(bins, column, keys) {
  sizes <- estimate(cbind(bins[, keys, with = FALSE], value = bins$binMeanSize), keys)
  times <- estimate(cbind(bins[, keys, with = FALSE], value = bins[[column]]), keys)
  # The rarest sizes would rest on one or two flows.
  times <- times[times$repetitions > max(times$repetitions, 0) / 2]
  merge(times, cbind(sizes[, keys, with = FALSE], size = sizes$mean), by = keys)
}

longest_by_size <- function(bins, keys) {
  completed <- bins[!is.na(bins$binMaxFct)]
  longest <- completed[, list(size = mean(.SD$binMeanSize), mean = max(.SD$binMaxFct)), by = keys]
  cbind(longest, low = NA_real_, high = NA_real_, lowest = NA_real_, highest = NA_real_)
}

# Unfinished flows are the slow ones, so leaving them out flatters a mean.
unfinished_note <- function(results) {
  counts <- results$scalars[results$scalars$name %in% c("flowsCompleted", "flowsUnfinished")]
  counts$protocol <- protocols_of(results, counts$id, counts$module)
  series <- by_protocol(results, counts)$series
  total <- tapply(counts$value, series, sum)
  share <- (tapply(counts$value * (counts$name == "flowsUnfinished"), series, sum) / total)[total > 0]
  shares <- paste0(names(share), " ", signif(100 * share, 2), "%", collapse = if (is_overlaid(results)) "; " else ", ")
  paste(strwrap(paste0("Unfinished flows, left out: ", shares, "."), 95), collapse = "\n")
}
