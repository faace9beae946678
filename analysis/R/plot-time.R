network_vectors <- data.frame(
  name = c("fairRate", "queueLength", "activeFlows", "deliveryRate"),
  label = c("Fair rate", "Queue", "Active flows", "Throughput"),
  unit = c("bps", "packets", "", "bps")
)

flow_vectors <- data.frame(
  name = c("sendRate", "window", "rtt", "sequence"),
  label = c("Rate", "Window", "RTT", "Sequence"),
  unit = c("bps", "packets", "s", "packets")
)

unnamed <- "the only one"

#' The routers' rate, the queues, the active flows and the throughput against time
#'
#' @param results The runs of one config, from [select_runs()]. The first repetition of each is drawn.
#' @return A ggplot, or NULL if there are no such vectors.
plot_over_time <- function(results) {
  data <- first_repetition(results, network_vectors)
  data <- data[data$name != "queueLength" | data$module %in% data_links(results)]
  data <- rbind(data[data$name != "deliveryRate"], coarser(data[data$name == "deliveryRate"]))
  data$protocol <- protocols_of(results, data$id, data$module)
  time_figure(results, data, network_vectors, function(data) {
    geom_line(aes(linetype = .data$source), linewidth = 0.4, alpha = 0.85)
  })
}

#' Each watched flow's rate, window, RTT and sequence numbers against time
#'
#' @inheritParams plot_over_time
#' @return A ggplot, or NULL if no flow was watched.
plot_watched_flows <- function(results) {
  data <- first_repetition(results, flow_vectors)
  data$protocol <- protocols_of(results, data$id, data$module)
  # Sequence numbers are points, so that a resend stands out instead of making a spike.
  time_figure(results, data, flow_vectors, function(data) {
    list(
      geom_step(aes(linetype = .data$source), data = data[data$name != "sequence"], linewidth = 0.4),
      geom_point(data = data[data$name == "sequence"], size = 0.3, show.legend = FALSE)
    )
  })
}

# A short interval holds few packets, so its throughput jumps about. Means over longer ones are as true.
coarser <- function(data, points = 125) {
  if (nrow(data) == 0) {
    return(data)
  }
  data$stretch <- cut(data$time, points, labels = FALSE)
  means <- data[, lapply(.SD, mean), by = c("id", "module", "name", "stretch"), .SDcols = c("time", "value")]
  means[, !"stretch"]
}

first_repetition <- function(results, vectors) {
  first <- results$runs$id[results$runs$repetition == min(results$runs$repetition)]
  results$vectors[results$vectors$id %in% first & results$vectors$name %in% vectors$name]
}

# A row of panels for each vector, and a column for each point of the study.
time_figure <- function(results, data, vectors, marks) {
  if (nrow(data) == 0) {
    return(NULL)
  }
  most_columns <- 4
  data$panel <- droplevels(describe_runs(results, data$id, swept(results)))
  points <- levels(data$panel)
  shown <- points[unique(round(seq(1, length(points), length.out = min(length(points), most_columns))))]
  data <- in_fitting_units(data[data$panel %in% shown], vectors)
  data$source <- sources(data)

  notes <- c(
    if (uniqueN(results$runs$repetition) > 1) "The first repetition.",
    if (length(shown) < length(points)) sprintf("%d of the study's %d points.", length(shown), length(points))
  )
  named <- setdiff(sort(unique(data$source)), unnamed)
  patterns <- c("solid", rep_len(c("solid", "42", "11", "4212", "82", "2262"), length(named)))
  ggplot(data, aes(.data$time, .data$value, colour = .data$protocol, group = paste(.data$id, .data$module))) +
    marks(data) +
    facet_grid(vars(.data$row), if (length(points) > 1) vars(.data$panel), scales = "free_y", switch = "y",
               labeller = label_wrap_gen(24)) +
    scale_x_continuous("Time (s)") +
    scale_y_continuous(NULL, labels = plain_numbers) +
    expand_limits(y = 0) +
    scale_colour_manual(NULL, values = protocol_colours(data$protocol), guide = guide_legend(order = 1)) +
    scale_linetype_manual(NULL, values = stats::setNames(patterns, c(unnamed, named)), breaks = utils::head(named, 8)) +
    labs(caption = if (length(notes) > 0) paste(notes, collapse = " ")) +
    theme_rcpsim()
}

# A line needs a name only where a run has several of one colour in one panel.
sources <- function(data) {
  lines <- unique(data[, c("id", "name", "protocol", "module")])
  crowded <- lines$name[duplicated(lines[, c("id", "name", "protocol")])]
  fifelse(data$name %in% crowded, short_name(data$module), unnamed)
}

in_fitting_units <- function(data, vectors) {
  labels <- vectors$label
  for (i in seq_len(nrow(vectors))) {
    rows <- which(data$name == vectors$name[i])
    unit <- fitting_unit(data$value[rows], vectors$unit[i])
    set(data, rows, "value", data$value[rows] / unit[[1]])
    labels[i] <- with_unit(labels[i], names(unit))
  }
  data$row <- factor(data$name, vectors$name, labels)
  data
}
