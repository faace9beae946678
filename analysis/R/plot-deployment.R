deployment_levels <- c("Nothing", "Hosts", "Edges", "Routers", "Hosts and routers")
deployment_measures <- c(
  afct = "AFCT (s)", fctP99 = "99th percentile\nof FCT (s)", meanQueue = "Mean queue\n(packets)",
  lossShare = "Share of\npackets lost", jainIndex = "Jain's index\nof long flows", utilization = "Utilization"
)

# Those of the panels. The CSV file has the ones above.
deployment_titles <- function() {
  titles <- vapply(names(deployment_measures), function(name) c(result_title(name)), character(1))
  stats::setNames(replace(titles, "lossShare", "Share of packets lost"), deployment_measures)
}

#' AFCT, tail FCT, queue, loss, fairness and utilization against what has to change in the network
#'
#' Completion times are those of the first group, and the queue is that of the first link. Hosts have to change for any
#' protocol but Reno, NewReno, SACK and CUBIC. A priority queue counts as a router that is there already.
#'
#' @param results The runs of one config, from [select_runs()].
#' @return A ggplot, or NULL unless the runs differ only in their scheme, and need at least four kinds of change.
plot_by_deployment <- function(results) {
  ids <- results$runs$id
  if (NROW(results$parameters) == 0 || length(ids) < 4) {
    return(NULL)
  }
  type_of <- function(module) {
    rows <- results$parameters[results$parameters$name == "typename"]
    sub(".*\\.", "", rows$value[match(paste(ids, module), paste(rows$id, rows$module))])
  }
  first_of <- function(table) table$module[match(ids, table$id)]
  group <- first_of(results$groups)
  link <- first_of(results$links[results$links$module != ""])
  protocol <- protocols_of(results, ids, group)
  queue <- type_of(paste0(link, ".queue"))
  edge <- type_of(paste0(group, ".edge"))
  new_hosts <- !protocol %in% protocols_with("deployed")
  new_routers <- !queue %in% c("DropTailQueue", "ExpeditingQueue")
  new_edges <- !edge %in% c("NoEdge", NA)
  level <- fcase(new_hosts & new_routers, 5, new_routers, 4, new_edges, 3, new_hosts, 2, default = 1)
  scheme <- fcase(level == 4, paste(protocol, queue, sep = "\n"), level == 3, paste(protocol, edge, sep = "\n"),
                  level > 0, protocol)
  if (uniqueN(level) < 4 || uniqueN(scheme) < uniqueN(describe_runs(results, ids, varied(results)))) {
    return(NULL)
  }
  runs <- data.table(
    id = ids, series = factor(protocol), protocol, x = factor(sub("(Queue|Edge)$", "", scheme)),
    panel = factor(deployment_levels[level], deployment_levels)
  )
  results <- with_sound_percentiles(results, "fctP99")
  is_measure <- results$scalars$name %in% names(deployment_measures) &
    (results$scalars$module %in% c(group, link) | is_monitor(results$scalars$module)) &
    (results$scalars$name != "jainIndex" | is_monitor(results$scalars$module))
  # As the receivers see it, since a queue's count leaves out what an edge drops.
  total <- function(wanted) {
    is_wanted <- results$scalars$name == wanted
    as.vector(tapply(results$scalars$value[is_wanted], factor(results$scalars$id[is_wanted], ids), sum, na.rm = TRUE))
  }
  losses <- data.table(id = ids, name = "lossShare", value = total("packetsLost") / total("packetsDelivered"))
  rows <- merge(rbind(results$scalars[is_measure], losses, fill = TRUE), runs, by = "id")
  rows$row <- factor(deployment_measures[rows$name], deployment_measures)
  data <- estimate(rows, c("panel", "series", "protocol", "x", "row"))
  data <- within_bounds(data, most = ifelse(names(deployment_measures)[data$row] %in% share_names, 1, Inf))
  left_out <- percentile_note(list(scalars = rows), "fctP99")
  parts <- strsplit(levels(runs$x), "\n", fixed = TRUE)
  types <- fifelse(level == 4, queue, edge)[match(levels(runs$x), runs$x)]
  labels <- paste0(
    protocol_labels(vapply(parts, `[`, character(1), 1)),
    ifelse(lengths(parts) > 1, paste(",", fcoalesce(word_of("type", types), types)), "")
  )
  titles <- function(names) fcoalesce(unname(deployment_titles()[names]), names)
  ggplot(data, aes(.data$x, .data$mean, fill = .data$series)) +
    geom_col(width = 0.6, show.legend = FALSE) +
    interval_bars(data) +
    coord_flip() +
    facet_grid(vars(.data$panel), vars(.data$row), scales = "free", space = "free_y", labeller = in_words(titles)) +
    scale_x_discrete("Scheme, by what has to change", labels = stats::setNames(labels, levels(runs$x))) +
    scale_y_continuous(NULL, labels = plain_numbers, n.breaks = 4, guide = thinned_axis()) +
    scale_fill_manual(values = protocol_colours(data$protocol), guide = "none") +
    labs(caption = caption_of(interval_note(data), range_note(data), left_out, unfinished_note(results))) +
    theme_rcpsim() +
    theme(strip.text.y = element_text(angle = 0, hjust = 0))
}
