# The tables of version 0.1.0 lack `links` and `routes`, and its one network was the Chain. This does for them what
# src/rcpsim/results/migration.py does for its result files, and likewise stays as it is.
tables_of_old_chains <- function(parameters) {
  runs <- lapply(split(parameters, by = "id"), function(own) {
    numbered <- function(kind) {
      modules <- unique(grep(sprintf("^Chain\\.%s\\[[0-9]+\\]$", kind), own$module, value = TRUE))
      parameters_of(own, modules[order(nchar(modules), modules)])
    }
    routers <- numbered("router")
    groups <- numbered("group")
    if (!is.null(routers$datarate) && !is.null(groups$firstLink)) {
      lapply(old_chain(routers, groups), function(table) cbind(id = own$id[1], table))
    }
  })
  list(links = rbindlist(lapply(runs, `[[`, "links")), routes = rbindlist(lapply(runs, `[[`, "routes")))
}

old_chain <- function(routers, groups) {
  wires <- routers[-nrow(routers)]
  near <- c(wires$module, paste0(groups$module, ".sender"))
  far <- c(routers$module[-1], routers$module[ifelse(groups$reverse == 1, groups$lastLink + 2, groups$firstLink + 1)])
  interfaces <- rbind(paste0(wires$module, ".forward"), paste0(routers$module[-1], ".reverse"))
  links <- data.table(
    link = seq_len(2 * length(near)) - 1L, from = c(rbind(near, far)), to = c(rbind(far, near)),
    module = c(interfaces, rep("", 2 * nrow(groups))),
    datarate = rep(c(wires$datarate, groups$accessDatarate), each = 2),
    delay = rep(c(wires$delay, groups$accessDelay), each = 2),
    loss = rep(c(pmax(wires$randomLoss, wires$down), numeric(nrow(groups))), each = 2)
  )
  routes <- rbindlist(lapply(seq_len(nrow(groups)), function(j) {
    crossed <- 2 * seq(groups$firstLink[j], groups$lastLink[j]) + groups$reverse[j]
    data.table(module = groups$module[j], link = as.integer(c(crossed, 2 * (nrow(wires) + j - 1))), share = 1)
  }))
  list(links = links, routes = routes)
}
