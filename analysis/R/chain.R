# A view of a run in the terms of rcpsim.Chain, for users' own scripts. The figures use network.R.

#' The Chain that a run simulated, from its recorded parameters
#'
#' @param results From [read_results()].
#' @param id One run, as in `results$runs$id`.
#' @return NULL for another network, or if the parameters were not recorded. Otherwise a list. `links`, `queues`
#'   (forwards), `groups` and their `schemes` are data.tables with a column for each NED parameter, in seconds,
#'   bit/s and bytes. What is never or unlimited is `Inf`. A group also has its `rtt`,
#'   which is NA if `flowDelay` is random. `end` is the run's length, and `is_scripted` says whether a script
#'   changed anything.
chain_of <- function(results, id) {
  network <- network_of(results, id)
  forwards <- grep("^Chain\\.router\\[[0-9]+\\]\\.forward$", network$links$module)
  links <- parameters_of(network$parameters, network$links$from[forwards])
  if (!is.null(links$datarate)) {
    c(list(links = links, queues = queues_of(network, forwards)), network[c("groups", "schemes", "end", "is_scripted")])
  }
}

#' The max-min fair rates of a Chain's long-lived flows
#'
#' `cbr` and `fixed` flows take their own mean rate first. Flows that end, ACKs and scripts are left out.
#'
#' @param chain From [chain_of()].
#' @param time In seconds. Groups count from their `startTime` to their `stopTime`.
#' @return A data.table: `module`, `flows`, and the `rate` of each in bit/s.
chain_max_min <- function(chain, time) {
  both_ways <- rep(c(chain$links$datarate, chain$groups$accessDatarate), each = 2)
  network_max_min(list(groups = chain$groups, links = list(datarate = both_ways)), time)
}
