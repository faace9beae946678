# Queueing models of one link with Poisson arrivals. Sizes are in packets, rates in bit/s, times in seconds, and
# `packet_length` in bytes.

#' A flow's mean completion time under M/G/1 processor sharing (Dukkipati Eq. 4.1)
#'
#' @param size In packets.
#' @param capacity In bit/s.
#' @param rtt The round-trip propagation delay, in seconds.
#' @param load The offered share of the capacity.
#' @param packet_length In bytes.
#' @return Seconds, from the SYN until the receiver has the last packet.
#' @examples
#' sharing_fct(size = c(10, 1000), capacity = 100e6, rtt = 0.1, load = 0.9)
sharing_fct <- function(size, capacity, rtt, load, packet_length = 1000) {
  require_positive(size = size, capacity = capacity, packet_length = packet_length)
  require_domain(rtt >= 0, "rtt must not be negative")
  require_load(load)
  1.5 * rtt + size * 8 * packet_length / (capacity * (1 - load))
}

#' The completion time of a flow that stays in slow start and meets no queue (Dukkipati 4.2.1)
#'
#' @inheritParams sharing_fct
#' @param initial_window In packets. The thesis's formula has 1.
#' @return Seconds.
slow_start_fct <- function(size, capacity, rtt, initial_window = 1, packet_length = 1000) {
  require_positive(initial_window = initial_window)
  sharing_fct(size, capacity, rtt, 0, packet_length) + (ceiling(log2(size / initial_window + 1)) - 1) * rtt
}

#' The mean queue when every flow sends at one fixed rate
#'
#' From the capacity up it is exact for fluid (He 5.1 to 5.3), and so is the limit of 0 at a rate of 0 (He 5.5).
#' Between those it is the approximation of Dukkipati Eq. A.10, which needs a largest size.
#'
#' @inheritParams sharing_fct
#' @param rate In bit/s, from 0 to `Inf`.
#' @param sizes From [flow_sizes()].
#' @return Packets.
fixed_rate_queue <- function(rate, capacity, load, sizes) {
  require_positive(capacity = capacity)
  require_domain(rate >= 0, "the rate must not be negative")
  require_load(load)
  require_domain(
    rate == 0 | is.finite(sizes$mean_square),
    "the mean queue is infinite, like the second moment of a Pareto distribution ",
    "with a shape up to 2 and no largest size"
  )
  # Pollaczek and Khinchine's waiting work is this over 1 - load.
  residual <- load * sizes$mean_square / (2 * sizes$mean)
  vapply(capacity / rate, function(servers) {
    if (servers <= 1) {
      residual * (1 / (1 - load) - servers)
    } else if (is.finite(servers)) {
      residual * load / (1 - load) * blocking_probability(servers, load, sizes)
    } else {
      0
    }
  }, numeric(1))
}

# Eq. A.8. Flows count as short or long, with the two sizes that keep both moments.
blocking_probability <- function(servers, load, sizes) {
  long <- if (is.finite(sizes$max_size)) sizes$share_above(sizes$max_size / 20) else 0
  require_domain(
    long > 0 & long < 1,
    "below the link's rate the model needs a largest size, with flows on both sides of a twentieth of it"
  )
  long_load <- load * (long + sqrt(long * (1 - long) * (sizes$mean_square / sizes$mean^2 - 1)))
  require_domain(long_load <= load, "these sizes vary too much to be taken for just two")
  stats::ppois(servers * (1 - (load - long_load)) - 1, long_load * servers, lower.tail = FALSE)
}

#' The U-curve: the mean flow duration against the fixed rate (Dukkipati Eqs. A.11 and A.12)
#'
#' @inheritParams fixed_rate_queue
#' @inheritParams sharing_fct
#' @return Seconds from a flow's first packet to its last, without propagation.
fixed_rate_duration <- function(rate, capacity, load, sizes, packet_length = 1000) {
  require_domain(rate > 0, "at a rate of 0 no flow ends")
  require_positive(packet_length = packet_length)
  8 * packet_length * (sizes$mean / rate + fixed_rate_queue(rate, capacity, load, sizes) / capacity)
}

#' The mean flow duration if flows are served whole, in the order of their arrival (Dukkipati Eq. 3.5)
#'
#' A fixed rate tends to this as it grows. [fixed_rate_duration()] stays a flow's own transmission short of it, since
#' it takes a flow's last packet to meet only the mean queue.
#'
#' @inheritParams fixed_rate_queue
#' @inheritParams sharing_fct
#' @return Seconds, without propagation.
first_come_duration <- function(capacity, load, sizes, packet_length = 1000) {
  fixed_rate_duration(Inf, capacity, load, sizes, packet_length) + 8 * packet_length * sizes$mean / capacity
}

#' The rate at the foot of the U-curve
#'
#' @inheritParams fixed_rate_queue
#' @return In bit/s: the best of C / K for whole K up to 10,000, for which the model is made, and `Inf`.
best_fixed_rate <- function(capacity, load, sizes) {
  rates <- capacity / 0:10000
  rates[which.min(fixed_rate_duration(rates, capacity, load, sizes))]
}
