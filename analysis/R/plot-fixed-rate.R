# Studies that sweep the rate of `fixed` flows, perhaps with `rcp` as one more point.

duration_label <- "Flow duration (s)"
queue_label <- "Mean queue (packets)"
model_names <- c("queueing model", "M/G/1 first come")

#' The U-curve: flow duration and queue against the fixed rate, with the queueing model and adaptive RCP
#'
#' The group of interest is the first whose `rate` is swept. Its duration leaves out the handshake. Where it runs
#' `rcp` instead, it is drawn at the median of the rates that its bottleneck offered in the first repetition.
#'
#' @param results The runs of one config, from [select_runs()].
#' @return A ggplot, or NULL unless the study sweeps the rate of `fixed` flows that end.
plot_u_curve <- function(results) {
  points <- fixed_rate_points(results)
  if (is.null(points)) {
    return(NULL)
  }
  panels <- levels(droplevels(points$panel))
  points <- points[points$panel %in% evenly_chosen(panels, most_panels)]
  cut <- if (length(panels) > most_panels) sprintf("%d of %d possible panels.", most_panels, length(panels))
  keys <- c("panel", "series", "x")
  data <- rbind(
    cbind(estimate(cbind(points[, keys, with = FALSE], value = points$duration), keys), row = duration_label),
    cbind(estimate(cbind(points[, keys, with = FALSE], value = points$queue), keys), row = queue_label),
    rbindlist(lapply(split(points[points$series == "fixed"], by = "panel", drop = TRUE), model_curves, results)),
    fill = TRUE
  )
  data <- data[data$mean > 0 & !is.na(data$x)]
  # A fluid queue can be far below a packet.
  foot <- stats::ave(ifelse(data$series %in% model_names, Inf, data$mean), data$row, FUN = min) / 2
  data <- within_bounds(data[data$mean >= foot])
  measured <- data[!data$series %in% model_names]
  best <- lowest_of(measured[measured$series == "fixed" & measured$row == duration_label], "panel")
  note <- paste(interval_note(measured), "Circled: the best fixed rate.")
  ggplot(data, aes(.data$x, .data$mean, colour = .data$series)) +
    geom_line(aes(linetype = .data$series)) +
    interval_bars(measured, foot = measured$mean / 2, alpha = 0.5) +
    geom_point(aes(shape = .data$series), size = 1.9, na.rm = TRUE) +
    geom_point(data = best, shape = 1, size = 5, colour = "black") +
    rows_of_panels(data, translator(results)) +
    scale_x_log10("Rate / capacity", labels = short_numbers, guide = thinned_axis()) +
    scale_y_log10(NULL, labels = plain_numbers) +
    fixed_rate_scales(data) +
    labs(caption = caption_of(note, range_note(measured), cut, unfinished_note(results))) +
    theme_rcpsim()
}

#' The best fixed rate, and the duration that it gives, beside adaptive RCP's, against another variable of the study
#'
#' @inheritParams plot_u_curve
#' @return A ggplot, or NULL unless the study also sweeps something else.
plot_best_rate <- function(results) {
  points <- fixed_rate_points(results)
  others <- setdiff(swept(results), attr(points, "rate_variables"))
  if (is.null(points) || length(others) == 0) {
    return(NULL)
  }
  counts <- vapply(others, function(name) uniqueN(describe_runs(results, points$id, name)), numeric(1))
  name <- others[which.max(counts)]
  axis <- variable_axis(results, name)
  rows <- data.table(
    panel = describe_runs(results, points$id, setdiff(others, name)), series = points$series,
    x = axis$x[match(points$id, axis$id)], rate = points$x, value = points$duration
  )
  best <- lowest_of(estimate(rows, c("panel", "series", "x", "rate")), c("panel", "series", "x"))
  data <- rbind(
    cbind(best[, !"rate"], row = duration_label),
    cbind(best[, c("panel", "series", "x")], mean = best$rate, row = "Rate / capacity"),
    fill = TRUE
  )
  data <- within_bounds(data)
  note <- paste(interval_note(best), "For a fixed rate, the best of the rates tried.")
  ggplot(data, aes(.data$x, .data$mean, colour = .data$series, group = .data$series)) +
    geom_line(na.rm = TRUE) +
    interval_bars(data, alpha = 0.5) +
    geom_point(aes(shape = .data$series), size = 1.9, na.rm = TRUE) +
    rows_of_panels(data, translator(results)) +
    axis$scale +
    fixed_rate_scales(data)[1:2] +
    labs(y = NULL, caption = caption_of(note, range_note(data))) +
    theme_rcpsim()
}

lowest_of <- function(estimates, keys) {
  unique(estimates[order(estimates$mean)], by = keys)
}

fixed_rate_scales <- function(data) {
  protocols <- c("fixed", "rcp")
  legend_scales(
    c(protocols, model_names), c(protocol_labels(protocols), "Queueing model", "First come, first served (M/G/1)"),
    colour = c(protocol_colours(protocols), "#000000", "#808080"), shape = c(series_shapes(protocols), NA, NA),
    linetype = c("solid", "blank", "22", "11"), listed = which(c(protocols, model_names) %in% data$series)
  )
}

# A row for each run: its panel, its series, the rate as a share `x` of the bottleneck, the duration and the queue.
fixed_rate_points <- function(results) {
  if (is_overlaid(results) || !"fixed" %in% results$groups$protocol || !has_scalar(results, "meanDuration")) {
    return(NULL)
  }
  rates <- results$parameters[results$parameters$name == "rate"]
  rates <- rates[protocols_of(results, rates$id, rates$module) == "fixed"]
  module <- names(which(tapply(rates$number, rates$module, uniqueN) > 1))[1]
  if (is.na(module)) {
    return(NULL)
  }
  results$scalars <- results$scalars[results$scalars$name %in% c("meanDuration", "meanQueue")]
  results$vectors <- results$vectors[results$vectors$name == "fairRate"]
  points <- rbindlist(by_network(results, results$runs$id, function(network, positions) {
    rbindlist(lapply(results$runs$id[positions], fixed_rate_point, results, network, module))
  }))
  points <- points[order(points$id)]
  setting <- paste(points$series, points$x)
  rate_variables <- Filter(function(name) {
    labels <- describe_runs(results, points$id, name)
    uniqueN(paste(setting, labels)) == uniqueN(setting)
  }, swept(results))
  points$panel <- describe_runs(results, points$id, setdiff(swept(results), rate_variables))
  is_adaptive <- points$series == "rcp"
  offered <- stats::ave(points$offered, points$panel, is_adaptive, FUN = function(rates) mean(rates, na.rm = TRUE))
  points$x[is_adaptive] <- offered[is_adaptive]
  structure(points[points$series %in% c("fixed", "rcp")], rate_variables = rate_variables)
}

fixed_rate_point <- function(run, results, network, group_module) {
  index <- match(group_module, network$groups$module)
  group <- network$groups[index]
  links <- measured_links(network, group)
  of_run <- function(table, wanted) table[table$id == run & table$name == wanted]
  value_of <- function(name, modules) {
    rows <- of_run(results$scalars, name)
    rows$value[match(modules, rows$module)]
  }
  interfaces <- network$links$module[links]
  offers <- of_run(results$vectors, "fairRate")
  offers <- offers[offers$module %in% paste0(interfaces, ".queue")]
  capacity <- min(network$links$datarate[links])
  data.table(
    id = run, index, series = group$protocol, x = if (group$protocol == "fixed") group$rate / capacity else NA_real_,
    offered = if (nrow(offers) > 0) min(tapply(offers$value, offers$module, stats::median)) / capacity else NA_real_,
    duration = value_of("meanDuration", group_module), queue = sum(value_of("meanQueue", interfaces))
  )
}

# For a group that has its link to itself. Below the capacity the model is made for whole fractions of it.
model_curves <- function(points, results) {
  network <- network_of(results, points$id[1])
  group <- network$groups[points$index[1]]
  if (!isTRUE(poisson_load(network, points$index[1]) == group$load)) {
    return(NULL)
  }
  x <- 10^seq(log10(min(points$x)), log10(max(points$x)), length.out = 100)
  x <- unique(c(ifelse(x < 1, 1 / round(1 / x), x), if (max(x) >= 1 && min(x) <= 1) 1))
  capacity <- slowest_rate(network, group)
  curve <- function(model, series, row, offset = 0) {
    values <- vapply(x * capacity, function(rate) where_defined(model(rate, sizes_of(group)), NA_real_), numeric(1))
    data.table(panel = points$panel[1], series, x, row, mean = values + offset)
  }
  duration <- function(rate, sizes) fixed_rate_duration(rate, capacity, group$load, sizes, group$packetLength)
  limit <- function(rate, sizes) first_come_duration(capacity, group$load, sizes, group$packetLength)
  rbind(
    curve(duration, model_names[1], duration_label, group$rtt / 2),
    curve(limit, model_names[2], duration_label, group$rtt / 2),
    curve(function(rate, sizes) fixed_rate_queue(rate, capacity, group$load, sizes), model_names[1], queue_label)
  )
}
