#' RCP's fluid model on one link, as a delay differential equation (Dukkipati Eqs. 5.1 to 5.4)
#'
#' A flow's traffic reaches the router one RTT after its start, and then always at the rate of one RTT before. The
#' queue stays between empty and full, and the rate below eta times the capacity.
#'
#' @param flows A data frame with a row for each group: `count`, and `rtt` in seconds. Optional are `start`, `stop`,
#'   and `spread`, over which the starts are spaced. A start of `-Inf`, the default, has always been there.
#' @param capacity In bit/s.
#' @param times The moments to report, in seconds, rising from 0.
#' @param alpha,beta,eta RCP's gains and target utilization.
#' @param initial_rate The rate up to time 0, in bit/s. The default is the fair rate of the flows that are there.
#' @param buffer In bits.
#' @param initial_rtt Without it the router knows the present mean RTT of its traffic, as in Eq. 5.3. With it, it is
#'   like the real one: it starts from this, hears of the queue only when a packet that waited has been acknowledged,
#'   and smooths what it hears by Eq. 5.17.
#' @param interval The router's update interval in seconds. Holding the rate adds half of it to the delay. With 0
#'   the router acts continuously, as in Eq. 5.1.
#' @param packet_length In bytes. Senders smooth their RTT over eight packets.
#' @return A data.table: `time`, `rate` in bit/s, and `queue` in bits.
#' @examples
#' # Five flows are joined by five more after a second.
#' flows <- data.frame(count = 5, rtt = 0.1, start = c(-Inf, 1))
#' fluid_model(flows, capacity = 10e6, times = seq(0, 3, by = 0.5))
fluid_model <- function(flows, capacity, times, alpha = 0.4, beta = 0.5, eta = 1, initial_rate = NULL, buffer = Inf,
                        initial_rtt = NULL, interval = min(flows$rtt, 0.01), packet_length = 1000) {
  flows <- utils::modifyList(list(start = -Inf, stop = Inf, spread = 0), as.list(flows))
  require_gains(alpha, beta)
  require_positive(capacity = capacity, rtt = flows$rtt, count = flows$count, eta = eta)
  sending <- function(time) {
    flows$count * (time < flows$stop) * pmin(pmax((time - flows$rtt - flows$start) / (flows$spread + 1e-12), 0), 1)
  }
  # The state: the logarithm of R / C, which spans decades; the queue; the router's mean RTT; the wait that senders
  # report. The last three are in seconds.
  first <- log(if (is.null(initial_rate)) eta / max(sum(sending(0)), 1) else initial_rate / capacity)
  state <- c(first, 0, if (is.null(initial_rtt)) mean(flows$rtt) else initial_rtt, 0)
  past <- function(then, part) if (then > 0) deSolve::lagvalue(then, part) else state[part]
  full <- buffer / capacity
  lags <- flows$rtt + interval / 2
  shortest <- min(flows$rtt)
  slopes <- function(time, now, parameters) {
    inputs <- sending(time) * pmin(exp(vapply(time - lags, past, numeric(1), 1)), eta)
    input <- sum(inputs)
    queue <- min(max(now[2], 0), full)
    path <- if (input > 0) sum(inputs * flows$rtt) / input else now[3]
    rtt <- if (is.null(initial_rtt)) path + queue else now[3]
    heard <- path + now[4]
    growth <- compounded((alpha * (eta - input) - beta * queue / rtt) / (eta * rtt), interval)
    smoothing <- max(64 * packet_length / (capacity * exp(now[1])), shortest / 50)
    found <- c(
      held_within(now[1], growth, -Inf, log(eta), shortest),
      held_within(now[2], input - 1, 0, full, shortest),
      (if (heard >= now[3]) 1 else exp(now[1]) * heard / now[3]) * (heard - now[3]) / now[3],
      # The wait w solves w = q(t - RTT - w), and is smoothed.
      (past(time - max(heard, shortest), 2) - now[4]) / smoothing
    )
    # The solver scales its differences by the slopes. At an equilibrium they would decay until that gave 0 / 0.
    list(found * (abs(found) > 1e-30))
  }
  solved <- deSolve::dede(
    state, unique(c(0, times)), slopes, NULL,
    rtol = 1e-5, atol = 1e-5 * c(1, rep(shortest, 3)), hmax = shortest, maxsteps = 1e6, control = list(mxhist = 1e5)
  )
  solved <- solved[solved[, 1] %in% times, , drop = FALSE]
  data.table(
    time = solved[, 1], rate = capacity * pmin(exp(solved[, 2]), eta),
    queue = capacity * pmin(pmax(solved[, 3], 0), full)
  )
}

# The slope of log R, if R changes by a factor of 1 + slope * interval in each interval (Eq. 3.3).
compounded <- function(slope, interval) {
  if (interval > 0) log(max(1 + slope * interval, 1e-3)) / interval else slope
}

# A slope that stops at the limits. It fades out just before them, since a jump would stall the solver.
held_within <- function(value, slope, low, high, scale) {
  fade <- 1e-3 * scale
  min(max(slope, (low - value) / fade), (high - value) / fade)
}

#' The time until the rate and the queue stay at their equilibrium (Dukkipati 5.4)
#'
#' @param trace A data frame with `time`, `rate` and `queue`, as from [fluid_model()].
#' @param from When the disturbance came.
#' @param fair_rate The rate to settle at, to within `tolerance`.
#' @param pipe The bandwidth-delay product, in the queue's unit. The queue must stay below half the tolerance of that.
#' @param tolerance A share.
#' @return Seconds; NA unless it has settled for at least the last fifth of the trace.
settling_time <- function(trace, from, fair_rate, pipe, tolerance = 0.02) {
  after <- trace$time >= from
  time <- trace$time[after]
  is_off <- abs(trace$rate[after] / fair_rate - 1) > tolerance | trace$queue[after] > pipe * tolerance / 2
  seconds <- max(time[is_off], from) - from
  if (length(time) > 0 && seconds <= 0.8 * (max(time) - from)) seconds else NA_real_
}
