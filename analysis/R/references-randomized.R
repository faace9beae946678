# Chandrayana's formulas for the rows of a figure, where a run has one link and one group of Reno or its paced kin.

has_randomized_study <- function(results) {
  any(results$groups$protocol %in% c("randomized", "paced", "binomial"))
}

# `scalar` is one of the names of `randomized_formulas`.
randomized_reference <- function(results, rows, scalar) {
  per_run <- function(network, positions) {
    crossed <- if (NROW(network$groups) == 1) measured_links(network, network$groups)
    queue <- if (length(crossed) == 1) queues_of(network, crossed)
    applies <- isTRUE(queue$packetCapacity > 0) && !network$is_scripted &&
      network$groups$protocol %in% c("reno", "paced", "randomized")
    formula <- function() randomized_formulas[[scalar]](network, network$groups, network$links[crossed], queue)
    data.table(positions, value = if (applies) where_defined(formula(), NA_real_) else NA_real_)
  }
  found <- rbindlist(by_network(results, rows$id, per_run))
  as.numeric(found$value[match(seq_len(nrow(rows)), found$positions)])
}

randomized_formulas <- list(
  throughputPerFlow = function(network, group, link, queue) {
    rate <- binomial_rate(link$loss, group$rtt) * group$packetLength * 8
    require_domain(has_only_long_flows(network) && rate * group$numFlows < link$datarate, "the queue adds losses")
    rate
  },
  windowCorrelation = function(network, group, link, queue) {
    require_domain(has_only_long_flows(network), "there is no steady window")
    # The windows of a drop-tail link swing between half of all that it holds, and all.
    held <- link$datarate * group$rtt / (group$packetLength * 8) + queue$packetCapacity
    randomization <- if (group$protocol == "reno") NA else network$schemes$randomization
    window_correlation(0.75 * held / group$numFlows, randomization)
  },
  lossProbability = function(network, group, link, queue) {
    is_one_burst <- group$sizeDistribution == "constant" && group$meanSize <= group$initialWindow
    require_domain(is_one_burst, "flows last longer than a burst")
    # Eq. 3.20 makes a paced burst less than a packet, at any real rate.
    burst <- if (group$protocol == "reno") group$meanSize else 1
    burst_loss(poisson_load(network, 1), queue$packetCapacity + 1, burst)
  }
)
