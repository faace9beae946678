#' Means with their 95% confidence intervals
#'
#' The interval is Student's, over the rows of each group, so each row should be one repetition.
#' Missing values are left out. With a single value there is no interval.
#'
#' @param table A data.table with a column `value`.
#' @param by The names of the columns that make a group.
#' @return The `by` columns; `mean`; the interval from `low` to `high`; `repetitions`; and the `lowest` and the
#'   `highest` value.
#' @examples
#' times <- data.table::data.table(protocol = rep(c("rcp", "sack"), each = 3), value = c(1.0, 1.1, 1.2, 2.0, 2.3, 2.2))
#' estimate(times, "protocol")
estimate <- function(table, by) {
  known <- table[!is.na(table$value)]
  known[, interval(.SD$value), by = by, .SDcols = "value"]
}

interval <- function(values) {
  count <- length(values)
  centre <- mean(values)
  half_width <- if (count > 1) stats::qt(0.975, count - 1) * stats::sd(values) / sqrt(count) else NA_real_
  list(
    mean = centre, low = centre - half_width, high = centre + half_width, repetitions = count,
    lowest = min(values, Inf), highest = max(values, -Inf)
  )
}

# An interval that takes in what a quantity cannot be shows that its repetitions are too few or too skewed for it. It
# is left out, and `lowest` and `highest` are kept only in its place.
within_bounds <- function(estimates, least = 0, most = Inf) {
  has_width <- estimates$high > estimates$low
  is_unsound <- (has_width & (estimates$low < least | estimates$high > most)) %in% TRUE
  estimates$low[is_unsound] <- NA
  estimates$high[is_unsound] <- NA
  estimates$lowest[!is_unsound] <- NA
  estimates$highest[!is_unsound] <- NA
  estimates
}

# For estimates from within_bounds(). On a log axis, a range that begins at 0 is drawn from `foot`.
interval_bars <- function(estimates, foot = 0, ...) {
  list(
    geom_linerange(aes(ymin = .data$low, ymax = .data$high), estimates, na.rm = TRUE, show.legend = FALSE, ...),
    geom_linerange(
      aes(ymin = ifelse(.data$lowest == 0, foot, .data$lowest), ymax = .data$highest), estimates,
      linetype = "11", na.rm = TRUE, show.legend = FALSE, ...
    )
  )
}

# An interval that ends just above 0 would squash the rest of a log axis, so it runs off the foot instead.
log_limits <- function(estimates) {
  least <- min(estimates$mean)
  if (any(estimates$low < least / 2, na.rm = TRUE)) c(least / 2, NA)
}

interval_note <- function(estimates) {
  most <- max(estimates$repetitions)
  counts <- paste(unique(range(estimates$repetitions)), collapse = " to ")
  if (most > 1) sprintf("Means of %s repetitions, with 95%% intervals.", counts) else "One repetition, so no intervals."
}

range_note <- function(estimates) {
  if (any(!is.na(estimates$lowest))) {
    "Dotted bars: the range of the repetitions, where the interval would take in impossible values."
  }
}

caption_of <- function(...) {
  paste(c(...), collapse = "\n")
}
