# The utilization of each link that carries data. NULL if there is none.
plot_links <- function(results) {
  rows <- scalar_rows(results, "utilization")
  at <- match(paste(rows$id, rows$module), paste(results$links$id, results$links$module))
  rows$x <- paste(short_name(results$links$from[at]), "to", short_name(results$links$to[at]))
  rows <- rows[order(at, na.last = NA)]
  rows <- rows[rows$module %in% data_links(results)]
  if (nrow(rows) == 0) {
    return(NULL)
  }
  # Parallel links have the same ends.
  links <- unique(rows[, c("module", "x")])
  labels <- make.unique(links$x, sep = " #")
  rows$x <- factor(labels[match(paste(rows$module, rows$x), paste(links$module, links$x))], rev(labels))
  rows$protocol <- protocols_of(results, rows$id, rows$module)
  rows <- by_protocol(results, rows)
  rows$panel <- describe_runs(results, rows$id, swept(results))
  data <- within_bounds(estimate(rows, c("panel", "series", "protocol", "folder", "x")), 0, 1)
  ggplot(data, aes(.data$x, .data$mean, colour = .data$series, group = .data$series)) +
    variable_marks(data, foot = 0) +
    scale_x_discrete("Link") +
    scale_y_continuous("Utilization", limits = c(0, 1)) +
    coord_flip() +
    series_scales(data) +
    panels(data) +
    labs(caption = caption_of(interval_note(data), range_note(data))) +
    theme_rcpsim()
}
