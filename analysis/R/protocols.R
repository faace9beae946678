# What NED says of each protocol. The package must know it without any results, so `make parameters` copies it
# to inst/protocols.csv.

package_state <- new.env()

# One of inst/. tools/call.R runs the sources without installing them, and says where that is.
package_table <- function(name) {
  if (is.null(package_state[[name]])) {
    file <- file.path(c(package_state$folder, system.file(package = "rcpsim"))[1], paste0(name, ".csv"))
    package_state[[name]] <- utils::read.csv(file, na.strings = character(), encoding = "UTF-8")
  }
  package_state[[name]]
}

known_protocols <- function() {
  package_table("protocols")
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
