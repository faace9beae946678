# The figure of a packet trace.

packet_series <- utils::read.csv(strip.white = TRUE, comment.char = "", text = "
  name,         series,       label,    unit,    colour,  shape, size
  sent,         Sent,         Sequence, packets, #0072B2, 16,    0.6
  acknowledged, Acknowledged, Sequence, packets, #999999, NA,    0
  resent,       Resent,       Sequence, packets, #E69F00, 17,    1.4
  marked,       Marked,       Sequence, packets, #009E73, 1,     1.4
  lost,         Lost,         Sequence, packets, #CC3311, 4,     1.8
  told,         Rate told,    Rate,     bps,     #000000, NA,    0
  rate,         Sending rate, Rate,     bps,     #56B4E9, NA,    0
  window,       Window,       Window,   packets, #882255, NA,    0
")

#' Traced flows' sequence numbers against time, with their losses and the rates that they were told
#'
#' @param results The runs of one config, from [select_runs()]. `results$packets` has up to four flows of each.
#' @return A ggplot, or NULL if no flow was traced.
plot_packet_trace <- function(results) {
  data <- results$packets
  if (NROW(data) == 0) {
    return(NULL)
  }
  words <- translator(results)
  data <- in_fitting_units(copy(data), packet_series)
  data$panel <- packet_panels(results, data, words)
  data$line <- paste(data$panel, data$name)
  # The panels share an axis, on which a flow that is far along would flatten the others.
  is_sequence <- startsWith(as.character(data$row), "Sequence")
  first <- stats::ave(data$value[is_sequence], data$panel[is_sequence], FUN = min)
  is_shifted <- uniqueN(first) > 1
  data$value[is_sequence] <- data$value[is_sequence] - is_shifted * first
  whole <- nrow(data)
  # Each panel has its own times.
  data <- rbindlist(lapply(split(data, data$panel), function(own) if (nrow(own) > 3000) thinned(own, 400) else own))
  kinds <- packet_series[packet_series$name %in% data$name, ]
  data$series <- factor(kinds$series[match(data$name, kinds$name)], kinds$series)
  data <- data[order(data$series)]
  is_line <- is.na(kinds$shape)
  notes <- c(
    if (is_shifted) "Each flow's packets are counted from its first in the trace.",
    if (nrow(data) < whole) "Points that would cover each other are thinned.",
    if (uniqueN(results$runs$repetition) > 1) "The first repetition."
  )
  ggplot(data, aes(.data$time, .data$value, colour = .data$series, group = .data$line)) +
    geom_step(aes(linetype = .data$series), data[data$name %in% kinds$name[is_line]], linewidth = 0.45) +
    geom_point(aes(shape = .data$series, size = .data$series), data[data$name %in% kinds$name[!is_line]]) +
    geom_blank(aes(y = 0), data = unique(data[!startsWith(as.character(data$row), "Sequence")], by = "row")) +
    rows_of_panels(data, identity, scales = "free") +
    scale_x_continuous("Time (s)", labels = short_numbers, guide = thinned_axis(), n.breaks = 4) +
    scale_y_continuous(NULL, labels = plain_numbers, n.breaks = 4) +
    legend_scales(
      kinds$series, kinds$series,
      colour = kinds$colour, shape = kinds$shape, size = kinds$size,
      linetype = ifelse(kinds$name == "told", "22", ifelse(is_line, "solid", "blank"))
    ) +
    labs(caption = if (length(notes) > 0) paste(notes, collapse = " ")) +
    theme_rcpsim()
}

packet_panels <- function(results, data, words) {
  flows <- unique(data[, c("id", "module", "flow")])
  flows <- flows[order(flows$id, nchar(flows$module), flows$module, flows$flow)]
  group <- if (nrow(results$groups) > nrow(results$runs)) sub(".*\\[(\\d+)\\]$", "group \\1", flows$module) else ""
  parts <- cbind(
    words(protocols_of(results, flows$id, flows$module)), as.character(folders_of(results, flows$id)),
    words(as.character(describe_runs(results, flows$id, swept(results)))), group, sprintf("flow %.0f", flows$flow)
  )
  labels <- make.unique(apply(parts, 1, function(row) paste(row[row != ""], collapse = ", ")), sep = ", again ")
  factor(labels[flows[data, on = c("id", "module", "flow"), which = TRUE]], labels)
}
