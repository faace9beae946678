# A percentile of few flows is merely one of the slowest. The engines leave it out, but older result files have it.

# How many completed flows a result of this name takes.
fewest_flows <- function(names) {
  fcase(
    !grepl("^(bin)?(fct|slowdown)P[0-9]+$", names, ignore.case = TRUE), 0,
    endsWith(names, "P999"), 1000, endsWith(names, "P99"), 100,
    default = 10
  )
}

# Blanks the percentiles that rest on too few flows, and those that most repetitions of their point lack: the rest
# would be only the runs that happened to have more.
with_sound_percentiles <- function(results, names = unique(results$scalars$name)) {
  if (all(fewest_flows(names) == 0)) {
    return(results)
  }
  scalars <- results$scalars
  fewest <- fewest_flows(names)[match(scalars$name, names)]
  rows <- which(fewest > 0)
  counts <- scalars[scalars$name %in% c("flowsCompleted", "binCompleted")]
  flows <- counts$value[counts[scalars[rows], on = c("id", "module", "bin"), which = TRUE]]
  scalars$value[rows[which(flows < fewest[rows])]] <- NA
  point <- paste(describe_runs(results, results$runs$id, varied(results)), folders_of(results, results$runs$id))
  own_point <- point[match(scalars$id[rows], results$runs$id)]
  alike <- paste(own_point, scalars$module[rows], scalars$name[rows], scalars$bin[rows])
  known <- stats::ave(as.numeric(!is.na(scalars$value[rows])), alike, FUN = sum)
  scalars$value[rows[known <= as.vector(table(point)[own_point]) / 2]] <- NA
  results$scalars <- scalars
  results
}

# For a caption, if the results from with_sound_percentiles() lack some of this name.
percentile_note <- function(results, name) {
  is_missing <- results$scalars$name == name & is.na(results$scalars$value)
  if (fewest_flows(name) > 0 && any(is_missing)) {
    sprintf("A percentile of fewer than %d flows in a run is left out.", fewest_flows(name))
  }
}
