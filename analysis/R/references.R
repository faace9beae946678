# The formulas that the report draws over a run's results, where they apply.

# For the rows of a figure, with `id`, `module` and `size`: Eq. 4.1, or NA. Without a size it takes the group's mean.
sharing_reference <- function(results, rows) {
  per_group(results, rows, function(network, index, sizes) {
    group <- network$groups[index]
    size <- if (is.null(sizes)) sizes_of(group)$mean else sizes
    sharing_fct(size, slowest_rate(network, group), group$rtt, poisson_load(network, index), group$packetLength)
  })
}

slow_start_reference <- function(results, rows) {
  per_group(results, rows, function(network, index, sizes) {
    group <- network$groups[index]
    require_domain(group$protocol %in% protocols_with("slow_start"), "there is no slow start")
    require_domain(group$hasOnePath, "its flows take several paths")
    slow_start_fct(sizes, slowest_rate(network, group), group$rtt, group$initialWindow, group$packetLength)
  })
}

# The rate of each long-lived flow, if none comes or goes after the warm-up.
max_min_reference <- function(results, rows) {
  per_group(results, rows, function(network, index, sizes) {
    groups <- network$groups
    is_steady <- has_only_long_flows(network) && all(network$links$loss == 0) &&
      uniqueN(groups$startTime) == 1 && all(groups$stopTime >= network$end)
    if (is_steady) network_max_min(network, groups$startTime[1])$rate[index] else NA_real_
  })
}

# Calls `formula(network, group's position, sizes)` once for each group of each network.
per_group <- function(results, rows, formula) {
  values <- rep(NA_real_, nrow(rows))
  found <- if (!is_pooled(results)) by_network(results, rows$id, function(network, positions) {
    lapply(which(network$groups$module %in% rows$module), function(index) {
      at <- positions[rows$module[positions] == network$groups$module[index]]
      list(at = at, values = where_defined(formula(network, index, rows$size[at]), NA_real_))
    })
  })
  for (group in unlist(found, recursive = FALSE)) {
    values[group$at] <- group$values
  }
  values
}

# Each group's max-min throughput at the moments of its vector `deliveryRate`, as rows like those.
max_min_over_time <- function(results, vectors) {
  rates <- vectors[vectors$name == "deliveryRate" & !is_pooled(results)]
  rbindlist(lapply(split(rates, rates$id), function(rows) {
    network <- network_of(results, rows$id[1])
    if (has_only_long_flows(network) && nrow(network$groups) > 1 && all(network$groups$hasOnePath)) {
      changes <- sort(unique(c(0, network$groups$startTime, network$groups$stopTime)))
      totals <- vapply(changes, function(time) {
        shares <- network_max_min(network, time)
        fcoalesce(shares$flows * shares$rate, 0)
      }, numeric(nrow(network$groups)))
      rows$value <- totals[cbind(match(rows$module, network$groups$module), findInterval(rows$time, changes))]
      rows
    }
  }))
}
