scalar_labels <- c(
  afct = "AFCT (s)",
  lossProbability = "Loss probability",
  throughput = "Throughput (Mbit/s)",
  utilization = "Utilization",
  meanQueue = "Mean queue (packets)",
  maxQueue = "Longest queue (packets)"
)

#' A scalar against an iteration variable, with 95% intervals over the repetitions
#'
#' Other iteration variables become panels. AFCT is drawn with that of processor sharing.
#'
#' @param results The runs of one config, from [select_runs()].
#' @param scalar The name of a result of a group or a link, such as `"afct"` or `"lossProbability"`.
#' @param variable The name of an iteration variable.
#' @return A ggplot, or NULL if no run has a value for the scalar.
plot_against_variable <- function(results, scalar, variable) {
  chosen <- results$variables$variable == variable
  if (!any(chosen)) {
    stop("there is no iteration variable '", variable, "' in these runs", call. = FALSE)
  }
  axis <- variable_axis(results$variables[chosen])
  data <- estimate_by_variable(results, scalar, variable, axis)
  if (nrow(data) == 0) {
    return(NULL)
  }
  caption <- interval_note(data)
  if (scalar == "afct") {
    ideal <- estimate_by_variable(results, "psAfct", variable, axis)
    data <- rbind(data, ideal[, list(mean = mean(.SD$mean), protocol = ideal_name), by = c("panel", "x")], fill = TRUE)
    caption <- paste(caption, unfinished_note(results), sep = "\n")
  }
  # Every result here is a count, a time or a share.
  data$low <- pmax(data$low, 0)

  label <- if (scalar %in% names(scalar_labels)) scalar_labels[[scalar]] else scalar
  ggplot(data, aes(.data$x, .data$mean, colour = .data$protocol, group = .data$protocol)) +
    geom_linerange(aes(ymin = .data$low, ymax = .data$high), na.rm = TRUE, show.legend = FALSE) +
    variable_marks(data) +
    axis$scale +
    scale_y_continuous(label, labels = plain_numbers) +
    expand_limits(y = 0) +
    protocol_scales(data$protocol) +
    panels(data) +
    labs(caption = caption) +
    theme_rcpsim()
}

# Categories have no order, so no line joins them; there processor sharing is a level to compare with.
variable_marks <- function(data) {
  points <- geom_point(aes(shape = .data$protocol), size = 2.2, na.rm = TRUE)
  if (is.numeric(data$x)) {
    return(list(geom_line(aes(linetype = .data$protocol)), points))
  }
  level <- aes(ymin = .data$mean, ymax = .data$mean, linetype = .data$protocol)
  list(geom_errorbar(level, data = data[data$protocol == ideal_name], width = 0.6), points)
}

estimate_by_variable <- function(results, scalar, variable, axis) {
  wanted <- results$scalars$name == scalar & !is.na(results$scalars$value)
  rows <- results$scalars[wanted]
  is_link <- !all(rows$module %in% results$groups$module)
  if (is_link) {
    rows <- rows[rows$module %in% data_links(results)]
  }
  rows$protocol <- protocols_of(results, rows$id, rows$module)
  rows$x <- axis$x[match(rows$id, axis$id)]
  rows$value <- rows$value / if (scalar == "throughput") 1e6 else 1
  rows$panel <- describe_runs(results, rows$id, setdiff(swept(results), c(variable, in_step_with(results, variable))))
  # Groups of different protocols can share a panel.
  if (is_link || uniqueN(rows[, c("id", "protocol")]) < nrow(rows)) {
    rows$panel <- join_labels(rows$panel, short_name(rows$module))
  }
  estimate(rows, c("panel", "protocol", "x"))
}

# The variables that this one determines, as with `!` in an ini file.
in_step_with <- function(results, variable) {
  ids <- results$runs$id
  points <- uniqueN(describe_runs(results, ids, variable))
  Filter(function(other) uniqueN(describe_runs(results, ids, c(variable, other))) == points, varied(results))
}

# The links worth drawing: a reverse link that carries only acknowledgements is left out.
data_links <- function(results) {
  scalars <- results$scalars
  loses <- scalars$name == "lossProbability" & scalars$value > 0
  is_busy <- scalars$name == "utilization" & scalars$value > 0.2
  unique(scalars$module[which(loses | is_busy | grepl("\\.forward$", scalars$module))])
}

variable_axis <- function(values) {
  name <- values$variable[1]
  if (anyNA(values$number)) {
    return(list(id = values$id, x = factor(values$value, unique(values$value)), scale = scale_x_discrete(name)))
  }
  unit <- fitting_unit(values$number, values$unit[1])
  x <- values$number / unit[[1]]
  scale <- if (min(x) > 0 && max(x) / min(x) >= 20) scale_x_log10 else scale_x_continuous
  breaks <- if (uniqueN(x) <= 9) unique(x) else waiver()
  guide <- guide_axis(check.overlap = TRUE)
  title <- with_unit(name, names(unit))
  list(id = values$id, x = x, scale = scale(title, breaks = breaks, labels = plain_numbers, guide = guide))
}
