# What NED says of each protocol. The package must know it without any results, so `make parameters` copies it
# to inst/protocols.csv.

package_state <- new.env()

known_protocols <- function() {
  if (is.null(package_state$protocols)) {
    read_protocols(system.file("protocols.csv", package = "rcpsim"))
  }
  package_state$protocols
}

read_protocols <- function(file) {
  package_state$protocols <- utils::read.csv(file, colClasses = c(colour = "character", measures = "character"))
}

# The names of those for which a column is true.
protocols_with <- function(column) {
  known_protocols()$protocol[known_protocols()[[column]] == 1]
}

# A column, named by protocol, of those that have a value in it.
by_known_protocol <- function(column) {
  values <- stats::setNames(known_protocols()[[column]], known_protocols()$protocol)
  values[!is.na(values) & values != ""]
}

# The results that matter for these protocols, beside those that do for all.
measures_of <- function(protocols) {
  measures <- by_known_protocol("measures")
  unique(unlist(strsplit(measures[names(measures) %in% protocols], " ")))
}
