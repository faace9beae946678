#' Packet runs against the fluid model
#'
#' The model describes long-lived `rcp` flows through one `RcpQueue`, without a script.
#'
#' @param results The runs of one config, from [select_runs()]. The first repetition is drawn.
#' @return A list of ggplots, with those of these that apply: `time`, `phase`, `region` and `convergence`.
plots_against_fluid <- function(results) {
  cases <- if (!is_overlaid(results) && groups_in_a_run(results) <= most_groups) fluid_cases(results)
  if (length(cases) == 0) {
    return(list())
  }
  ids <- vapply(cases, `[[`, integer(1), "id")
  gains <- rbindlist(lapply(cases, function(case) case$queue[, c("alpha", "beta")]))
  is_grid <- uniqueN(gains$alpha) > 1 && uniqueN(gains$beta) > 1 && !anyDuplicated(gains)
  shown <- evenly_chosen(seq_along(cases), 5)
  steady <- vapply(cases, function(case) is_steady(case$packets), logical(1))
  # Unstable gains take long to solve, and have no time to settle.
  updates <- min(round(min(cases[[1]]$groups$rtt) / update_interval(cases[[1]])), 100)
  is_solved <- seq_along(cases) %in% shown | fluid_is_stable(gains$alpha, gains$beta, updates)
  fluids <- Map(function(case, wanted) if (wanted) fluid_trace(case), cases, is_solved)

  panel <- describe_runs(results, ids, swept(results))
  traces <- rbindlist(lapply(shown, function(i) {
    both <- rbindlist(list(packets = cases[[i]]$packets, "fluid model" = fluids[[i]]), idcol = "series")
    both$queue <- both$queue / cases[[i]]$packet_bits
    cbind(both, panel = panel[i])
  }))
  traces$series <- factor(traces$series, names(model_colours()))
  settled <- rbindlist(lapply(seq_along(cases), function(i) {
    fluid <- if (is_solved[i]) round_trips_to_settle(cases[[i]], fluids[[i]]) else NA_real_
    packets <- round_trips_to_settle(cases[[i]], cases[[i]]$packets)
    cbind(id = ids[i], gains[i], series = names(model_colours()), round_trips = c(packets, fluid))
  }))
  list(
    time = plot_traces(traces, translator(results)),
    phase = phase_plane(traces, translator(results)),
    region = if (is_grid) plot_stable_region(cbind(gains, stable = steady), updates = updates),
    convergence = if (is_grid && nrow(gains) > 8) plot_settling_grid(settled) else plot_settling(results, settled)
  )
}

plot_traces <- function(traces, words) {
  unit <- fitting_unit(traces$rate, "bps")
  rows <- c(with_unit("Fair rate", names(unit)), "Queue (packets)")
  data <- cbind(
    traces[, c("panel", "series", "time")],
    row = rep(rows, each = nrow(traces)), value = c(traces$rate / unit[[1]], traces$queue)
  )
  ggplot(data, aes(.data$time, .data$value, colour = .data$series, linetype = .data$series)) +
    geom_line(linewidth = 0.4) +
    rows_of_panels(data, words, "free", has_columns = uniqueN(data$panel) > 1) +
    scale_x_continuous("Time (s)", labels = short_numbers, guide = thinned_axis()) +
    scale_y_continuous(NULL, labels = plain_numbers) +
    expand_limits(y = 0) +
    model_scales(data) +
    theme_rcpsim()
}

settling_note <- "Until the rate stays within 2% of the fair one, and the queue below 1% of the pipe."

plot_settling_grid <- function(settled) {
  ggplot(settled[, !"id"], aes(.data$alpha, .data$beta, fill = .data$round_trips)) +
    geom_tile() +
    geom_text(aes(label = round(.data$round_trips)), size = 3, na.rm = TRUE, check_overlap = TRUE) +
    scale_fill_gradient("Round trips", low = "#FFFFCC", high = "#FC7B44", trans = "log10", na.value = "grey85") +
    facet_wrap(vars(.data$series), ncol = 1, labeller = in_words(capitalized)) +
    gain_labels() +
    labs(caption = paste(settling_note, "Grey: never.", sep = "\n")) +
    theme_rcpsim()
}

plot_settling <- function(results, settled) {
  variable <- axis_variables(results, swept(results))[1]
  if (is.na(variable) || all(is.na(settled$round_trips))) {
    return(NULL)
  }
  axis <- variable_axis(results, variable)
  data <- data.table(
    panel = describe_runs(results, settled$id, setdiff(swept(results), in_step_with(results, variable))),
    series = settled$series, x = axis$x[match(settled$id, axis$id)], round_trips = settled$round_trips
  )
  ggplot(data, aes(.data$x, .data$round_trips, colour = .data$series, group = .data$series)) +
    geom_line(aes(linetype = .data$series), na.rm = TRUE) +
    geom_point(na.rm = TRUE) +
    axis$scale +
    expand_limits(y = 0) +
    model_scales(data) +
    panels(data, translator(results)) +
    labs(y = "Round trips to converge", caption = settling_note) +
    theme_rcpsim()
}
