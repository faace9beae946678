# Each group's throughput against what its long-lived flows would get at max-min fair rates, on the paths that they
# took. NULL unless several groups have such flows, and no others.
plot_max_min <- function(results) {
  results <- some_points(results, swept(results))
  fair <- setnames(scalar_rows(results, "maxMinThroughput"), "value", "fair")
  ending <- rbind(scalar_rows(results, "flowsCompleted"), scalar_rows(results, "flowsUnfinished"))
  data <- merge(fair, scalar_rows(results, "throughput"), by = c("id", "module"))
  data <- data[!paste(data$id, data$module) %in% paste(ending$id, ending$module)[ending$value > 0]]
  if (uniqueN(data$module) < 2) {
    return(NULL)
  }
  unit <- fitting_unit(data$fair, "bps")
  data$protocol <- protocols_of(results, data$id, data$module)
  data <- by_protocol(results, data)
  data <- data.table(
    panel = describe_runs(results, data$id, swept(results)), data[, c("series", "protocol", "folder", "module")],
    repetition = results$runs$repetition[match(data$id, results$runs$id)], x = data$fair / unit[[1]],
    throughput = data$value / unit[[1]]
  )
  words <- translator(results)
  note <- "A mark for each group in each repetition. On the line, it gets its fair rate."
  ggplot(data, aes(.data$x, .data$throughput, colour = .data$series)) +
    geom_abline(linetype = "22") +
    geom_point(aes(shape = .data$series), size = 1.5, alpha = 0.7) +
    scale_x_continuous(
      with_unit("Max-min fair throughput", names(unit)), labels = short_numbers, guide = thinned_axis()
    ) +
    scale_y_continuous(with_unit("Throughput", names(unit)), labels = plain_numbers, guide = thinned_axis()) +
    expand_limits(x = 0, y = 0) +
    series_scales(data, words) +
    panels(data, words) +
    labs(caption = caption_of(note, attr(results, "note"))) +
    theme_rcpsim()
}
