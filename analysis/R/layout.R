# How the variables of a study are spread over colours, shades and panels.

# The iteration variables that take more than one value.
varied <- function(results) {
  counts <- tapply(results$variables$value, results$variables$variable, uniqueN)
  as.character(names(counts)[counts > 1])
}

is_numeric_variable <- function(results, name) {
  !anyNA(results$variables$number[results$variables$variable == name])
}

# Whether a variable only chooses the one protocol of all groups, which colour shows already.
chooses_protocol <- function(results, name) {
  chosen <- results$variables[results$variables$variable == name]
  protocols <- protocols_of_runs(results, chosen$id)
  pairs <- uniqueN(data.table(chosen$value, protocols))
  is_one_to_one <- pairs == uniqueN(chosen$value) && pairs == uniqueN(protocols)
  !is_numeric_variable(results, name) && is_one_to_one && all(protocols %in% results$groups$protocol)
}

# The varied variables that need an axis, a shade or a panel.
swept <- function(results) {
  Filter(function(name) !chooses_protocol(results, name), varied(results))
}

# The variables that this one determines, itself included, as with `!` in an ini file.
in_step_with <- function(results, variable) {
  ids <- results$runs$id
  points <- uniqueN(describe_runs(results, ids, variable))
  Filter(function(other) uniqueN(describe_runs(results, ids, c(variable, other))) == points, varied(results))
}

# With one protocol, a variable of few values can be shown as shades of its colour. The best one for
# that leaves the flows as they are, such as the buffer.
shaded_variable <- function(results, candidates) {
  values <- function(name) uniqueN(results$variables$value[results$variables$variable == name])
  candidates <- Filter(function(name) values(name) <= 5, candidates)
  if (uniqueN(results$groups$protocol) != 1 || length(candidates) == 0) {
    return(character())
  }
  ideal <- results$scalars[results$scalars$name == "psAfct"]
  repetition <- results$runs$repetition[match(ideal$id, results$runs$id)]
  ideals_without <- function(name) {
    rest <- describe_runs(results, ideal$id, setdiff(varied(results), name))
    uniqueN(data.table(rest, repetition, ideal$module, ideal$value)) / uniqueN(data.table(rest, repetition))
  }
  candidates[which.min(vapply(candidates, ideals_without, numeric(1)))]
}

# Gives rows with `id` and `protocol` their `folder`, and a `series` for each protocol in each folder.
by_protocol <- function(results, rows) {
  rows$folder <- folders_of(results, rows$id)
  label <- if (is_overlaid(results)) sprintf("%s, %s", rows$protocol, rows$folder) else rows$protocol
  rows$series <- factor(label, unique(label[order(rows$protocol, rows$folder)]))
  rows
}

# Gives rows with `id`, `module` and `protocol` a `series` and a `panel`, so that only repetitions share both.
lay_out <- function(results, rows, variables, by_module) {
  rows <- by_protocol(results, rows)
  # In an overlay, the shades are taken by the folders.
  shaded <- if (is_overlaid(results)) character() else shaded_variable(results, variables)
  if (length(shaded) > 0) {
    rows$series <- describe_runs(results, rows$id, shaded)
  }
  rows$panel <- describe_runs(results, rows$id, setdiff(variables, shaded))
  if (by_module || uniqueN(rows[, c("id", "protocol")]) < uniqueN(rows[, c("id", "module")])) {
    rows$panel <- join_labels(rows$panel, short_name(rows$module))
  }
  rows
}

# The ideal's estimates, as a series of its own. Where series saw the same flows, its lines coincide.
as_ideal <- function(estimates, name = ideal_name) {
  cbind(
    estimates[, !c("series", "protocol", "low", "high", "lowest", "highest")],
    line = estimates$series, series = name, protocol = name
  )
}

# For each run, its values of some variables, as a factor in the order of the runs: "load = 0.5, beta = 1".
describe_runs <- function(results, ids, names) {
  every <- results$runs$id
  parts <- lapply(names, function(name) {
    chosen <- results$variables[results$variables$variable == name]
    paste(name, "=", chosen$value[match(every, chosen$id)])
  })
  labels <- if (length(parts) > 0) do.call(paste, c(parts, sep = ", ")) else rep("", length(every))
  factor(labels[match(ids, every)], levels = unique(labels))
}

# Adds a second label to the panels, if it tells them apart.
join_labels <- function(first, second) {
  if (uniqueN(second) <= 1) {
    return(first)
  }
  joined <- sub("^, ", "", paste(first, second, sep = ", "))
  factor(joined, levels = unique(joined[order(first, nchar(second), second)]))
}
