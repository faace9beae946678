#' Means with their 95% confidence intervals
#'
#' The interval is Student's, over the rows of each group, so each row should be one repetition.
#' Missing values are left out. With a single value there is no interval.
#'
#' @param table A data.table with a column `value`.
#' @param by The names of the columns that make a group.
#' @return The `by` columns, and `mean`, `low`, `high` and `repetitions`.
estimate <- function(table, by) {
  known <- table[!is.na(table$value)]
  known[, interval(.SD$value), by = by, .SDcols = "value"]
}

interval <- function(values) {
  count <- length(values)
  centre <- mean(values)
  half_width <- if (count > 1) stats::qt(0.975, count - 1) * stats::sd(values) / sqrt(count) else NA_real_
  list(mean = centre, low = centre - half_width, high = centre + half_width, repetitions = count)
}

interval_note <- function(estimates) {
  most <- max(estimates$repetitions)
  counts <- paste(unique(range(estimates$repetitions)), collapse = " to ")
  if (most > 1) sprintf("Means of %s repetitions, with 95%% intervals.", counts) else "One repetition, so no intervals."
}
