#' Max-min fair rates, by water filling
#'
#' @param capacities Of the links.
#' @param routes A list with, for each group, the positions of its links in `capacities`.
#' @param counts The number of flows in each group.
#' @return The rate of one flow of each group, in the unit of the capacities; NA for a group without flows.
#' @examples
#' # One flow crosses both links, and one each of them.
#' max_min_rates(c(10e6, 4e6), list(1:2, 1, 2))
max_min_rates <- function(capacities, routes, counts = rep(1, length(routes))) {
  require_domain(is.finite(capacities) & capacities >= 0, "capacities must be finite, and not negative")
  require_domain(length(counts) == length(routes) & counts >= 0, "each route needs a count that is not negative")
  require_domain(lengths(routes) > 0, "each route needs a link")
  require_domain(unlist(routes) %in% seq_along(capacities), "a route has a link that does not exist")
  crosses <- matrix(vapply(routes, function(route) seq_along(capacities) %in% route, logical(length(capacities))),
                    length(capacities))
  rates <- rep(NA_real_, length(routes))
  while (any(open <- is.na(rates) & counts > 0)) {
    waiting <- drop(crosses %*% (counts * open))
    shares <- ifelse(waiting > 0, capacities / waiting, Inf)
    held <- open & crosses[which.min(shares), ]
    rates[held] <- min(shares)
    capacities <- pmax(capacities - min(shares) * drop(crosses %*% (counts * held)), 0)
  }
  rates
}

# As [chain_max_min()], for any network.
network_max_min <- function(network, time) {
  groups <- network$groups
  require_domain(groups$hasOnePath, "the flows of a group take several paths")
  flows <- groups$numFlows * (time >= groups$startTime & time < groups$stopTime)
  capacities <- network$links$datarate
  is_fixed <- !is.na(groups$ownRate)
  for (j in which(is_fixed)) {
    route <- groups$route[[j]]
    capacities[route] <- pmax(capacities[route] - flows[j] * groups$ownRate[j], 0)
  }
  rate <- fifelse(is_fixed & flows > 0, groups$ownRate, max_min_rates(capacities, groups$route, flows * !is_fixed))
  data.table(module = groups$module, flows, rate)
}
