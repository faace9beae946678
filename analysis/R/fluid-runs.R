# Packet runs that the fluid model describes, and its answers for them.

# The model would take longer than the packets did.
most_round_trips <- 3000

# The run's long-lived `groups`, with their one `link` and its `queue`; or NULL if the model does not describe it.
fluid_setting <- function(network) {
  groups <- if (has_only_long_flows(network)) network$groups[network$groups$numFlows > 0]
  at <- if (NROW(groups) > 0) sole_bottleneck(network, groups) else NA
  queue <- if (!is.na(at)) queues_of(network, at)
  is_described <- !is.null(queue$fractionBits) && isTRUE(all(
    groups$protocol == "rcp", groups$rtt > 0, !groups$cheats, network$end / groups$rtt <= most_round_trips,
    endsWith(queue$typename, "RcpQueue"), queue$oldFlowShare == 1, queue$classShare == 1, queue$knownCapacity != "none",
    trimws(queue$rateLaw) == "", queue$crowdControl == 0, network$links$loss == 0
  ))
  if (is_described) list(groups = groups, link = network$links[at], queue = queue, end = network$end)
}

# The first repetition's runs that the model describes, each with its setting and its trace: time, rate, queue in bits.
fluid_cases <- function(results) {
  vectors <- first_repetition(results)
  vectors <- vectors[vectors$name %in% c("fairRate", "queueLength") & has_long_flows(results)]
  cases <- lapply(split(vectors, vectors$id), function(rows) {
    case <- fluid_setting(network_of(results, rows$id[1]))
    if (is.null(case)) {
      return(NULL)
    }
    rates <- rows[rows$name == "fairRate" & rows$module == case$queue$module]
    trace <- merge(rates, rows[rows$name == "queueLength" & rows$module == case$link$module], by = "time")
    if (nrow(trace) > 10) {
      bits <- 8 * mean(case$groups$packetLength)
      packets <- data.table(time = trace$time, rate = trace$value.x, queue = trace$value.y * bits)
      c(case, list(id = rows$id[1], packet_bits = bits, packets = packets))
    }
  })
  unname(Filter(Negate(is.null), cases))
}

update_interval <- function(case) {
  min(case$queue$maxUpdateInterval, case$groups$rtt)
}

# From the router's first rate on, at the moments of the packet run's samples.
fluid_trace <- function(case) {
  groups <- case$groups
  queue <- case$queue
  capacity <- case$link$datarate
  flows <- list(
    count = groups$numFlows, rtt = groups$rtt + case$packet_bits / capacity, start = groups$startTime,
    stop = groups$stopTime, spread = groups$startSpread
  )
  buffer <- min(unlimited(queue$packetCapacity) * case$packet_bits, unlimited(queue$dataCapacity) * 8)
  fluid_model(
    flows, capacity, case$packets$time, queue$alpha, queue$beta, queue$eta,
    min(queue$initialRateShare, queue$eta) * capacity, buffer, queue$initialRtt, update_interval(case),
    case$packet_bits / 8
  )
}

# In round trips after the last flows came or went.
round_trips_to_settle <- function(case, trace) {
  groups <- case$groups
  changes <- c(groups$startTime, groups$stopTime)
  from <- max(changes[changes < case$end])
  counts <- groups$numFlows * (groups$startTime <= from & groups$stopTime > from)
  rtt <- stats::weighted.mean(groups$rtt, counts)
  capacity <- case$link$datarate
  if (sum(counts) == 0 || min(trace$time) > from + rtt) {
    return(NA_real_)
  }
  settling_time(trace, from, case$queue$eta * capacity / sum(counts), capacity * rtt) / rtt
}

# Packets always make the rate jitter, so it is stable if it swings by less than 2% of its mean at the end.
is_steady <- function(trace) {
  rates <- utils::tail(trace$rate, nrow(trace) %/% 5)
  diff(range(rates)) < 0.02 * mean(rates)
}
