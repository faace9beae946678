# Two protocols at two rates, three times each. AFCT is 1, 2 and 3 times its base in the three repetitions.
example_results <- function() {
  points <- expand.grid(repetition = 0:2, rate = c(1e6, 2e6), protocol = c("rcp", "sack"), stringsAsFactors = FALSE)
  id <- seq_len(nrow(points))
  afct <- (points$repetition + 1) * ifelse(points$protocol == "rcp", 1, 10)
  table <- data.table::data.table
  scalar <- function(name, value, bin = NA_real_, module = "Chain.group[0]") table(id, module, name, bin, value)
  list(
    runs = table(id, study = "S", repetition = points$repetition, end = 15),
    variables = rbind(
      table(id, variable = "rate", value = paste0(points$rate / 1e6, "Mbps"), number = points$rate, unit = "bps"),
      table(id, variable = "scheme", value = points$protocol, number = NA_real_, unit = "")
    ),
    groups = table(id, module = "Chain.group[0]", protocol = points$protocol),
    links = table(
      id = rep(id, each = 2), link = 0:1, from = c("Chain.router[0]", "Chain.router[1]"),
      to = c("Chain.router[1]", "Chain.router[0]"), module = c("Chain.router[0].forward", "Chain.router[1].reverse")
    ),
    routes = table(id, module = "Chain.group[0]", link = 0L, share = 1),
    scalars = rbind(
      scalar("afct", afct), scalar("psAfct", 0.5), scalar("flowsCompleted", 99), scalar("flowsUnfinished", 1),
      scalar("binMeanSize", 12, 10), scalar("binAfct", afct, 10), scalar("binMaxFct", 2 * afct, 10),
      scalar("binPsAfct", 0.5, 10),
      scalar("binMeanSize", 120, 100), scalar("binAfct", afct, 100), scalar("binMaxFct", 2 * afct, 100),
      scalar("binPsAfct", 0.5, 100),
      scalar("lossProbability", 0.1, module = "Chain.router[0].forward"),
      scalar("lossProbability", 0, module = "Chain.router[1].reverse")
    ),
    vectors = table(id = rep(id, each = 2), module = "Chain.router[0].forward.queue", name = "fairRate", time = 1:2,
                    value = 5e6)
  )
}
