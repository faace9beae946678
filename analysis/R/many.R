# Cuts a large study down to what a figure can show: protocols for groups, the busiest links, and some of the points.

# results/groups.py has the same limit for the tables.
most_groups <- 12
most_links <- 4
most_panels <- 12

summed_results <- c(
  "flowsCompleted", "flowsUnfinished", "throughput", "packetsDelivered", "meanActiveFlows", "psActiveFlows",
  "packetsLost", "burstLosses", "timeouts", "fallbacks", "binCompleted", "binUnfinished", "maxMinThroughput"
)
averaged_results <- c(
  "afct", "psAfct", "srptAfct", "meanDuration", "meanSlowdown", "binAfct", "binPsAfct", "binSrptAfct",
  "binMeanSlowdown", "binMeanSize"
)

is_pooled <- function(results) {
  !is.null(results$groups$members)
}

# Where a run has many groups, those of one protocol become one. Means are weighted by the completed flows, and what
# cannot be put together, such as a percentile, is left out.
pooled <- function(results) {
  groups <- results$groups
  if (is_pooled(results) || max(0, table(groups$id)) <= most_groups) {
    return(results)
  }
  groups$pool <- paste0("groups.", groups$protocol)
  scalars <- of_pools(results$scalars, groups)
  counts <- scalars[scalars$name %in% c("flowsCompleted", "binCompleted")]
  scalars$weight <- counts$value[counts[scalars, on = c("id", "module", "bin"), which = TRUE]]
  scalars$weighted <- scalars$value * scalars$weight
  scalars <- scalars[!is.na(scalars$value)]
  together <- function(rows, columns, by = c("id", "pool", "name", "bin")) {
    rows[, lapply(.SD, sum), by = by, .SDcols = columns]
  }
  means <- together(scalars[scalars$name %in% averaged_results], c("weighted", "weight"))
  means$value <- means$weighted / means$weight
  longest <- scalars[scalars$name == "binMaxFct"]
  pools <- rbind(
    together(scalars[scalars$name %in% summed_results], "value"), means[, !c("weighted", "weight")],
    unique(longest[order(-longest$value), c("id", "pool", "name", "bin", "value")], by = c("id", "pool", "bin"))
  )
  vectors <- of_pools(results$vectors[results$vectors$name %in% c("activeFlows", "deliveryRate")], groups)
  replacing <- function(rows, new) rbind(rows[!rows$module %in% groups$module], setnames(new, "pool", "module"))
  results$scalars <- replacing(results$scalars, pools)
  results$vectors <- replacing(results$vectors, together(vectors, "value", c("id", "pool", "name", "time")))
  payloads <- of_pools(results$parameters[results$parameters$name == "payloadLength"], groups)
  payloads <- payloads[, lapply(.SD, mean), by = c("id", "pool", "name"), .SDcols = "number"]
  results$parameters <- rbind(results$parameters, setnames(payloads, "pool", "module"), fill = TRUE)
  results$groups <- setnames(groups[, list(members = .N), by = c("id", "pool", "protocol")], "pool", "module")
  results
}

of_pools <- function(rows, groups) {
  rows$pool <- groups$pool[groups[rows, on = c("id", "module"), which = TRUE]]
  rows[!is.na(rows$pool)]
}

pooling_note <- function(results) {
  if (is_pooled(results)) "The groups of each protocol are taken together."
}

# Of the links worth drawing, those that are busy the most, over all runs. The attribute `note` says if there are more.
busiest_links <- function(results, most = most_links, links = data_links(results)) {
  if (length(links) <= most) {
    return(links)
  }
  busy <- results$scalars[results$scalars$name == "utilization"]
  ranked <- links[order(-tapply(busy$value, factor(busy$module, links), sum))]
  note <- sprintf("The %s of %d links.", if (most == 1) "busiest" else paste(most, "busiest"), length(links))
  structure(utils::head(ranked, most), note = note)
}

evenly_chosen <- function(values, most) {
  values[unique(round(seq(1, length(values), length.out = min(length(values), most))))]
}

# The runs at as many values of these variables as can have panels. The attribute `note` says if there are more.
some_points <- function(results, variables, panels_each = 1) {
  variables <- setdiff(variables, if (!is_overlaid(results)) shaded_variable(results, variables))
  point <- describe_runs(results, results$runs$id, variables)
  most <- max(2, min(most_panels, (2 * most_panels) %/% panels_each))
  if (nlevels(point) <= most) {
    return(results)
  }
  kept <- select_runs(results, results$runs$id[point %in% evenly_chosen(levels(point), most)])
  structure(kept, note = sprintf("%d of %d possible panels, evenly chosen.", most, nlevels(point)))
}

groups_in_a_run <- function(results) {
  if (is_pooled(results)) 1 else max(1, table(results$groups$id))
}

# A line has more samples than a panel has room for. The lowest and the highest of each stretch look the same.
thinned <- function(data, stretches) {
  stretch <- cut(data$time, stretches, labels = FALSE)
  by_value <- order(data$value)
  alike <- data.table(data$line, stretch)[by_value]
  ends <- !duplicated(data$line) | !duplicated(data$line, fromLast = TRUE)
  data[sort(union(which(ends), by_value[!duplicated(alike) | !duplicated(alike, fromLast = TRUE)]))]
}
