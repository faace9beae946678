# The mean utilization of the links between each pair of a Testbed's tiers. results/tiers.py has the same as a table.
plot_tiers <- function(results) {
  if (NROW(results$nodes) == 0) {
    return(NULL)
  }
  results <- some_points(results, swept(results), 2)
  links <- merge(results$links, scalar_rows(results, "utilization"), by = c("id", "module"))
  tier <- function(ends) results$nodes$tier[match(paste(links$id, ends), paste(results$nodes$id, results$nodes$node))]
  links$start <- tier(links$from)
  links$end <- tier(links$to)
  rows <- links[links$start >= 0][, lapply(.SD, mean), by = c("id", "start", "end"), .SDcols = "value"]
  if (nrow(rows) == 0) {
    return(NULL)
  }
  called <- function(tiers) ifelse(tiers == 0, "hosts", paste("tier", tiers))
  names <- capitalized(paste(called(rows$start), "to", called(rows$end)))
  as_met <- order(rows$start - rows$end, ifelse(rows$start <= rows$end, rows$start, -rows$start))
  rows$x <- factor(names, unique(names[as_met]))
  rows$protocol <- protocols_of_runs(results, rows$id)
  note <- c("The mean over each kind of link. A switch's tier is the fewest links to a host.", attr(results, "note"))
  utilization_figure(results, rows, "Links", stats::setNames(nm = levels(rows$x)), note)
}
