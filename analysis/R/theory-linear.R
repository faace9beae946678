# RCP's loop, linearized without the queue's floor (Dukkipati 5.1, App. B to D). Time is in round trips, so nothing
# here depends on the capacity, the RTT or the number of flows.

#' The open loop's frequency response (Eq. 5.7)
#'
#' @param alpha,beta RCP's gains.
#' @param omega Frequencies, in radians per round trip.
#' @return Complex gains.
loop_response <- function(alpha, beta, omega) {
  require_gains(alpha, beta)
  require_positive(omega = omega)
  s <- 1i * omega
  exp(-s) * (alpha * s + beta) / s^2
}

# Eq. 5.8, in radians, without the jumps of Arg().
loop_phase <- function(alpha, beta, omega) {
  atan2(alpha * omega, beta) - omega - pi
}

#' The linear loop's verdict and margins
#'
#' @inheritParams loop_response
#' @return A list. `stable`; `crossover`, where the gain is 1, in radians per round trip (Eq. 5.10); `phase_margin`, in
#'   degrees; `delay_margin`, the further delay that it bears, in round trips; and `gain_margin`, the factor by which
#'   both gains could grow. That is NA unless alpha is above beta, since then no factor is stable (App. C).
#' @examples
#' linear_margins(alpha = 0.4, beta = 0.226)
linear_margins <- function(alpha, beta) {
  require_gains(alpha, beta)
  require_domain(alpha + beta > 0, "with both gains at 0 there is no loop")
  crossover <- sqrt((alpha^2 + sqrt(alpha^4 + 4 * beta^2)) / 2)
  phase <- loop_phase(alpha, beta, crossover) + pi
  gain_margin <- NA_real_
  if (alpha > beta) {
    # Eq. 5.11, divided by omega to lose its root at 0.
    turn <- root_of(function(omega) (loop_phase(alpha, beta, omega) + pi) / omega, 1e-6, 2)
    gain_margin <- 1 / Mod(loop_response(alpha, beta, turn))
  }
  list(
    stable = phase > 0, crossover = crossover, phase_margin = phase * 180 / pi, delay_margin = phase / crossover,
    gain_margin = gain_margin
  )
}

#' The edge of the linear loop's stable region (Fig. 5.2)
#'
#' These are the gains for which Eq. D.1 has a root at i omega, with no approximation of the delay.
#'
#' @param omega Frequencies from 0 to pi / 2, in radians per round trip.
#' @return A data.table with `alpha` and `beta`. The region lies below the curve.
linear_boundary <- function(omega = seq(0, pi / 2, length.out = 200)) {
  data.table(alpha = omega * sin(omega), beta = omega^2 * cos(omega))
}

#' The values of alpha between which the linear loop is stable
#'
#' @param beta RCP's gain on the queue.
#' @return The two ends.
linear_alpha_range <- function(beta) {
  require_gains(0, beta)
  peak <- stats::optimize(function(omega) linear_boundary(omega)$beta, c(0, pi / 2), maximum = TRUE, tol = 1e-10)
  require_domain(beta < peak$objective, sprintf("no alpha is stable for a beta of %.4f or more", peak$objective))
  excess <- function(omega) linear_boundary(omega)$beta - beta
  linear_boundary(c(root_of(excess, 0, peak$maximum), root_of(excess, peak$maximum, 2)))$alpha
}

root_of <- function(f, low, high) {
  stats::uniroot(f, c(low, high), tol = 1e-12)$root
}
