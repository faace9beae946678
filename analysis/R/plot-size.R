#' Completion time against flow size, with exact processor sharing on the same flows
#'
#' @param results The runs of one config, from [select_runs()].
#' @param measure `"afct"` for the mean in each size bin, or `"max"` for the longest in any repetition.
#' @return A ggplot, or NULL if no flow completed.
plot_against_size <- function(results, measure = c("afct", "max")) {
  measure <- match.arg(measure)
  bins <- size_bins(results)
  if (is.null(bins)) {
    return(NULL)
  }
  keys <- c("panel", "protocol", "bin")
  real <- if (measure == "afct") mean_by_size(bins, "binAfct", keys) else longest_by_size(bins, keys)
  ideal <- mean_by_size(bins, "binPsAfct", keys)
  ideal <- ideal[paste(ideal$panel, ideal$bin) %in% paste(real$panel, real$bin)]
  # Where protocols saw the same flows these coincide, and otherwise they estimate the same thing.
  ideal <- ideal[, c(lapply(.SD, mean), protocol = ideal_name), by = c("panel", "bin"), .SDcols = c("size", "mean")]
  data <- rbind(real, ideal, fill = TRUE)
  # An interval can reach below zero, where a log axis cannot follow.
  data$low <- pmax(data$low, min(data$mean) * 0.8)

  note <- if (measure == "afct") interval_note(real) else "The longest in any repetition; the dashed line is a mean."
  if (nrow(real) < nrow(longest_by_size(bins, keys))) {
    note <- paste(note, "Sizes that most repetitions lack are not drawn.")
  }
  ggplot(data, aes(.data$size, .data$mean, colour = .data$protocol)) +
    geom_linerange(aes(ymin = .data$low, ymax = .data$high), alpha = 0.5, na.rm = TRUE, show.legend = FALSE) +
    geom_line(aes(linetype = .data$protocol)) +
    geom_point(aes(shape = .data$protocol), size = 1.6, na.rm = TRUE) +
    scale_x_log10("Flow size (packets)", labels = plain_numbers, n.breaks = if (any(data$panel != "")) 4 else 7) +
    scale_y_log10(if (measure == "afct") "AFCT (s)" else "Maximum FCT (s)", labels = plain_numbers) +
    protocol_scales(data$protocol) +
    panels(data) +
    labs(caption = paste(note, unfinished_note(results), sep = "\n")) +
    theme_rcpsim()
}

# A row for each size bin of each group in each run.
size_bins <- function(results) {
  binned <- results$scalars[!is.na(results$scalars$bin)]
  if (!any(binned$name == "binAfct" & !is.na(binned$value))) {
    return(NULL)
  }
  bins <- dcast(binned, id + module + bin ~ name, value.var = "value")
  bins$protocol <- protocols_of(results, bins$id, bins$module)
  bins$panel <- join_labels(describe_runs(results, bins$id, swept(results)), short_name(bins$module))
  bins
}

mean_by_size <- function(bins, column, keys) {
  sizes <- estimate(cbind(bins[, keys, with = FALSE], value = bins$binMeanSize), keys)
  times <- estimate(cbind(bins[, keys, with = FALSE], value = bins[[column]]), keys)
  # The rarest sizes would rest on one or two flows.
  times <- times[times$repetitions > max(times$repetitions) / 2]
  merge(times, cbind(sizes[, keys, with = FALSE], size = sizes$mean), by = keys)
}

longest_by_size <- function(bins, keys) {
  completed <- bins[!is.na(bins$binMaxFct)]
  completed[, list(size = mean(.SD$binMeanSize), mean = max(.SD$binMaxFct), low = NA_real_, high = NA_real_), by = keys]
}

# Unfinished flows are the slow ones, so leaving them out flatters a mean.
unfinished_note <- function(results) {
  counts <- results$scalars[results$scalars$name %in% c("flowsCompleted", "flowsUnfinished")]
  protocol <- protocols_of(results, counts$id, counts$module)
  total <- tapply(counts$value, protocol, sum)
  share <- (tapply(counts$value * (counts$name == "flowsUnfinished"), protocol, sum) / total)[total > 0]
  paste0("Unfinished flows, left out: ", paste0(names(share), " ", signif(100 * share, 2), "%", collapse = ", "), ".")
}
