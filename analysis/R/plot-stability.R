model_colours <- function() {
  c(packets = protocol_colours("rcp")[[1]], "fluid model" = "#000000")
}

#' The Bode plot of RCP's linearized loop (Dukkipati App. C)
#'
#' @inheritParams loop_response
#' @return A ggplot.
plot_bode <- function(alpha, beta) {
  margins <- linear_margins(alpha, beta)
  omega <- 10^seq(min(-2, log10(margins$crossover) - 0.5), max(0.6, log10(margins$crossover)), length.out = 300)
  quantities <- c("Gain (dB)", "Phase (degrees)")
  data <- data.table(
    omega, quantity = rep(quantities, each = length(omega)),
    value = c(20 * log10(Mod(loop_response(alpha, beta, omega))), loop_phase(alpha, beta, omega) * 180 / pi)
  )
  ggplot(data, aes(.data$omega, .data$value)) +
    geom_hline(aes(yintercept = .data$y), data.table(quantity = quantities, y = c(0, -180)), colour = "grey50") +
    geom_vline(xintercept = margins$crossover, linetype = "22") +
    geom_line(colour = protocol_colours("rcp")[[1]]) +
    facet_grid(vars(.data$quantity), scales = "free_y", switch = "y") +
    scale_x_log10("Frequency (radians per round trip)", labels = short_numbers, guide = thinned_axis()) +
    labs(y = NULL, caption = sprintf(
      "%s. Where the gain is 1, the phase margin is %.1f degrees.", gains_label(alpha, beta), margins$phase_margin
    )) +
    theme_rcpsim()
}

#' The Nyquist plot of Dukkipati App. D, with the exact delay
#'
#' It is of G1, the loop that alpha closes. That has two unstable poles, so the point -1 / alpha must be circled twice.
#'
#' @inheritParams loop_response
#' @return A ggplot.
plot_nyquist <- function(alpha, beta) {
  require_positive(alpha = alpha, beta = beta)
  omega <- c(-rev(10^seq(-3, 1.5, length.out = 1500)), 10^seq(-3, 1.5, length.out = 1500))
  s <- 1i * omega
  response <- s * exp(-s) / (s^2 + beta * exp(-s))
  data <- data.table(omega, real = Re(response), imaginary = Im(response))
  range <- where_defined(linear_alpha_range(beta))
  finding <- if (is.null(range)) "No point is" else "The thick stretch is"
  ggplot(data, aes(.data$real, .data$imaginary)) +
    (if (!is.null(range)) annotate("line", x = -1 / range, y = 0, linewidth = 2, colour = "grey70")) +
    geom_path(aes(linetype = .data$omega < 0), colour = protocol_colours("rcp")[[1]], show.legend = FALSE) +
    annotate("point", x = -1 / alpha, y = 0, shape = 4, size = 3) +
    coord_equal() +
    labs(x = "Real part", y = "Imaginary part", caption = sprintf(
      "%s. The cross is -1 / alpha.\n%s circled twice, and so stable.", gains_label(alpha, beta), finding
    )) +
    theme_rcpsim()
}

#' The stable regions of the linear loop and of the fluid model (Dukkipati Fig. 5.4)
#'
#' @inheritParams fluid_growth
#' @param points A data frame of gains to mark: `alpha`, `beta`, and whether each is `stable`.
#' @param label What the marks stand for.
#' @return A ggplot.
plot_stable_region <- function(points, label = "packets", updates = 10) {
  data <- as.data.table(points)
  verdicts <- paste0(label, ": ", c("stable", "unstable"))
  data$verdict <- factor(data$stable, c(TRUE, FALSE), verdicts)
  top <- max(data$beta, 1) * 1.05
  fluid <- rbind(fluid_boundary(seq(0, top, length.out = 30), updates), data.table(alpha = 0, beta = c(top, 0)))
  regions <- rbind(cbind(fluid, region = "fluid model"), cbind(linear_boundary(), region = "linear loop"))
  ggplot(data, aes(.data$alpha, .data$beta)) +
    geom_polygon(aes(fill = .data$region), regions, alpha = 0.7) +
    geom_point(aes(shape = .data$verdict), size = 1.8) +
    legend_scales(c("fluid model", "linear loop"), c("Fluid model", "Linear loop"), fill = c("#C6DBEF", "#C97A00")) +
    legend_scales(
      verdicts, capitalized(verdicts), shape = c(16, 4), order = 2, listed = which(verdicts %in% data$verdict)
    ) +
    gain_labels() +
    labs(caption = sprintf("Shaded: where each model is stable. The router updates %d times a round trip.", updates)) +
    theme_rcpsim()
}

#' The phase plane: the queue against the rate (Dukkipati App. E)
#'
#' @param traces A data frame with `rate` in bit/s and `queue` in packets, in the order of time. Optional are `series`,
#'   which is `"packets"` or `"fluid model"`, and `panel`.
#' @return A ggplot.
plot_phase_plane <- function(traces) {
  phase_plane(traces, identity)
}

phase_plane <- function(traces, words) {
  data <- as.data.table(utils::modifyList(list(series = "fluid model", panel = ""), as.list(traces)))
  unit <- fitting_unit(data$rate, "bps")
  data <- data.table(panel = data$panel, series = data$series, rate = data$rate / unit[[1]], queue = data$queue)
  ggplot(data, aes(.data$rate, .data$queue, colour = .data$series, linetype = .data$series)) +
    geom_path(linewidth = 0.4) +
    model_scales(data) +
    panels(data, words, "free") +
    scale_x_continuous(with_unit("Fair rate", names(unit)), labels = short_numbers, guide = thinned_axis()) +
    scale_y_continuous("Queue (packets)", labels = short_numbers) +
    theme_rcpsim()
}

model_scales <- function(data) {
  names <- names(model_colours())
  legend_scales(
    names, c("Packet simulation", "Fluid model"),
    colour = model_colours(), linetype = c("solid", "22"), listed = which(names %in% data$series)
  )
}

gain_labels <- function() {
  words <- package_table("words")
  words <- words[words$owner == "RcpQueue", ]
  labs(x = words$label[words$name == "alpha"], y = words$label[words$name == "beta"])
}

gains_label <- function(alpha, beta) {
  sprintf("alpha = %g, beta = %g", alpha, beta)
}
