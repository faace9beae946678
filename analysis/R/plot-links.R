most_links_listed <- 20

# The utilization of the busiest links that carry data. NULL if there is none.
plot_links <- function(results) {
  results <- some_points(results, swept(results), 2)
  links <- busiest_links(results, most_links_listed)
  rows <- scalar_rows(results, "utilization")
  rows <- rows[rows$module %in% intersect(links, results$links$module)]
  if (nrow(rows) == 0) {
    return(NULL)
  }
  links <- structure(intersect(results$links$module, links), note = attr(links, "note"))
  at <- match(links, results$links$module)
  # Parallel links have the same ends.
  names <- make.unique(paste(short_name(results$links$from[at]), "to", short_name(results$links$to[at])), sep = " #")
  rows$x <- factor(rows$module, links, names)
  rows$protocol <- protocols_of(results, rows$id, rows$module)
  labels <- stats::setNames(module_labels(results, links), names)
  utilization_figure(results, rows, "Link", labels, c(attr(links, "note"), attr(results, "note")))
}

# `rows` have an `id`, a `protocol`, a `value`, and a category `x`, which `labels` put into words.
utilization_figure <- function(results, rows, title, labels, note) {
  rows <- by_protocol(results, rows)
  rows$panel <- describe_runs(results, rows$id, swept(results))
  data <- within_bounds(estimate(rows, c("panel", "series", "protocol", "folder", "x")), 0, 1)
  words <- translator(results)
  ggplot(data, aes(.data$x, .data$mean, colour = .data$series, group = .data$series)) +
    variable_marks(data, foot = 0) +
    scale_x_discrete(title, limits = rev, labels = labels) +
    scale_y_continuous("Utilization", limits = c(0, 1), labels = plain_numbers, guide = thinned_axis()) +
    coord_flip() +
    series_scales(data, words) +
    panels(data, words) +
    labs(caption = caption_of(interval_note(data), range_note(data), note)) +
    theme_rcpsim()
}
