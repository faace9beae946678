most_network_panels <- 4
most_named_nodes <- 60

#' A Testbed, with its links coloured by a result
#'
#' Each direction of a link lies on the right of its way. Flows take other paths in each repetition, and a mean would
#' hide the links where they meet, so the first repetition is drawn.
#'
#' @param results The runs of one config, from [select_runs()].
#' @param scalar The name of a result of the links, such as `"utilization"`, `"meanQueue"` or `"lossProbability"`.
#' @return A ggplot, or NULL if the network is no Testbed, or the result is 0 on every link.
plot_network <- function(results, scalar = "utilization") {
  runs <- results$runs[results$runs$id %in% results$nodes$id]
  if (nrow(runs) == 0) {
    return(NULL)
  }
  runs <- runs[runs$repetition == stats::ave(runs$repetition, folders_of(results, runs$id), FUN = min)]
  points <- join_labels(describe_runs(results, runs$id, varied(results)), folders_of(results, runs$id))
  shown <- some_runs_to_compare(results, runs$id[!duplicated(points)])
  in_panels <- function(rows) {
    rows <- rows[rows$id %in% shown]
    rows$panel <- droplevels(points[match(rows$id, runs$id)])
    rows
  }
  nodes <- in_panels(results$nodes)
  data <- link_segments(in_panels(merge(results$links, scalar_rows(results, scalar), by = c("id", "module"))), nodes)
  if (!any(data$value > 0)) {
    return(NULL)
  }
  per_panel <- nrow(data) / length(shown)
  is_lone <- length(shown) == 1
  named <- nodes[nodes$label != "" & is_lone & sum(nodes$label != "") <= most_named_nodes]
  note <- c(
    "Each direction keeps to its right. Hosts are the small marks.",
    if (max(results$runs$repetition) > 0) "The first repetition.",
    if (length(shown) < nlevels(droplevels(points))) sprintf("%d of %d points.", length(shown), nlevels(points))
  )
  title <- with_unit(result_label(scalar), result_unit(scalar))

  ggplot(setnames(data[order(data$value)], "value", scalar)) +
    geom_segment(
      aes(.data$x_from, .data$y_from, xend = .data$x_to, yend = .data$y_to, colour = .data[[scalar]]),
      linewidth = min(max(9 / sqrt(per_panel), 0.1), 1) / (2 - is_lone)
    ) +
    geom_point(
      aes(.data$x, .data$y), nodes, shape = ifelse(nodes$tier == 0, 15, 21), fill = "white", colour = "grey15",
      size = min(22 / sqrt(per_panel), 2.4) * ifelse(nodes$tier == 0, 0.5, 1) / (1.5 - is_lone / 2), stroke = 0.3
    ) +
    geom_text(aes(.data$x, .data$y, label = substr(.data$label, 1, 24)), named, vjust = -0.6, check_overlap = TRUE) +
    # It grows steadily darker, so it reads in grey too.
    scale_colour_gradientn(
      title, colours = c("#DDDDDD", "#F2C94C", "#D9662B", "#7A0F1E"),
      limits = c(0, if (scalar == "utilization") 1 else NA),
      labels = plain_numbers, n.breaks = 4, oob = scales::squish,
      guide = guide_colourbar(title.position = "top", barwidth = unit(2.2, "in"), barheight = unit(7, "pt"))
    ) +
    scale_x_continuous(NULL, breaks = NULL, limits = c(-0.05, 2.05)) +
    scale_y_reverse(NULL, breaks = NULL, expand = expansion(0.07)) +
    (if (!is_lone) facet_wrap(vars(.data$panel), ncol = 2, labeller = in_words(translator(results)))) +
    labs(caption = caption_of(note)) +
    theme_rcpsim() +
    theme(panel.border = element_blank())
}

# Rivals at one point of a study say more side by side than an even choice of its runs.
some_runs_to_compare <- function(results, ids) {
  point <- describe_runs(results, ids, swept(results))
  rivals <- max(table(point))
  chosen <- rev(evenly_chosen(rev(levels(droplevels(point))), max(most_network_panels %/% rivals, 1)))
  utils::head(ids[point %in% chosen], most_network_panels)
}

# With the ends of each link's line. Links between the same two nodes lie side by side.
link_segments <- function(links, nodes) {
  place <- function(ends) nodes[match(paste(links$id, ends), paste(nodes$id, nodes$node))]
  from <- place(links$from)
  to <- place(links$to)
  length <- pmax(sqrt((to$x - from$x)^2 + (to$y - from$y)^2), 1e-9)
  aside <- (2 * rowid(links$id, links$from, links$to) - 1) * min(0.06 / sqrt(nrow(links) / uniqueN(links$id)), 0.007)
  right <- list(x = aside * (from$y - to$y) / length, y = aside * (to$x - from$x) / length)
  data.table(
    panel = links$panel, module = links$module, from = links$from, to = links$to, value = links$value,
    x_from = from$x + right$x, y_from = from$y + right$y, x_to = to$x + right$x, y_to = to$y + right$y
  )
}
