# Where the fluid model is stable (Dukkipati 5.2). Near its equilibrium it is Eq. 5.14: linear, but for the queue's
# floor.

#' How fast a small disturbance of the fluid model grows
#'
#' The router updates its rate a whole number of times per round trip, and holds it in between, so the traffic is
#' followed exactly. With ever more updates that is Eq. 5.14. The system has no scale, so the disturbance is reset to
#' size 1 after each round trip; a general solver would lose it in its tolerances.
#'
#' @param alpha,beta RCP's gains; vectors are recycled.
#' @param updates Per round trip, from 1 to 1,000. The default is that of an `RcpQueue` at an RTT of 100 ms.
#' @return The natural logarithm of its growth per round trip. It is negative if the gains are stable.
fluid_growth <- function(alpha, beta, updates = 10) {
  require_gains(alpha, beta)
  require_domain(updates %in% 1:1000, "the updates per round trip must be a whole number from 1 to 1000")
  rounds <- 1000
  # Excesses over the equilibrium, for each pair of gains. The input is the rate of one round trip before.
  rate <- rep(1, max(length(alpha), length(beta)))
  input <- matrix(1, length(rate), updates)
  queue <- growth <- 0 * rate
  for (round in seq_len(rounds)) {
    for (step in seq_len(updates)) {
      arriving <- input[, step]
      input[, step] <- rate
      # Without beta, a queue stays for good, and does no harm to the rate.
      queue <- (queue + arriving / updates) * (beta > 0 & queue + arriving / updates > 0)
      rate <- rate - (alpha * arriving + beta * queue) / updates
    }
    size <- pmax(rowMeans(abs(input)) + abs(rate) + queue, .Machine$double.xmin)
    input <- input / size
    rate <- rate / size
    queue <- queue / size
    growth <- growth + if (round > rounds / 4) log(size) else 0
  }
  growth / (rounds * 3 / 4)
}

#' Whether the fluid model returns to its equilibrium
#'
#' @inheritParams fluid_growth
#' @return `TRUE` or `FALSE` for each pair of gains.
#' @examples
#' fluid_is_stable(alpha = c(0.4, 2), beta = 0.5)
fluid_is_stable <- function(alpha, beta, updates = 10) {
  # Without alpha nothing ever raises the rate.
  alpha > 0 & fluid_growth(alpha, beta, updates) < 0
}

#' The edge of the fluid model's stable region (Fig. 5.4)
#'
#' @inheritParams fluid_growth
#' @param beta Values of beta.
#' @return A data.table with `beta`, and the highest stable `alpha`, to 0.002. All smaller ones above 0 are stable.
fluid_boundary <- function(beta = seq(0, 1, by = 0.05), updates = 10) {
  low <- numeric(length(beta))
  for (width in 2^(0:-9)) {
    low <- low + width * fluid_is_stable(low + width, beta, updates)
  }
  data.table(alpha = low, beta)
}
