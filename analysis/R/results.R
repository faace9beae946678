#' Read the tables that `rcpsim report` exports
#'
#' @param folder A result folder on which `rcpsim report` has been run.
#' @return A list of data.tables, joined by `id`: `runs`, `variables`, `parameters`, `groups`, `links`, `routes`,
#'   `scalars` and `vectors`; for a Testbed `nodes`; and with a packet trace `packets`.
#' @examples
#' \dontrun{
#' results <- read_results("results/BufferSweep")
#' plot_against_variable(results, "meanQueue", "bufferBdps") + ggplot2::labs(title = "Queues")
#' }
read_results <- function(folder) {
  read_table <- function(stem, ...) {
    file <- file.path(folder, "tables", paste0(stem, ".csv"))
    if (!file.exists(file)) {
      stop(file, " is missing: run rcpsim report on the folder first", call. = FALSE)
    }
    # read.csv, unlike fread, takes a doubled quote for one, and never takes a file name for a command.
    classes <- c(id = "integer", ...)
    classes <- classes[names(classes) %in% names(utils::read.csv(file, nrows = 1))]
    table <- utils::read.csv(file, colClasses = classes, na.strings = character(), encoding = "UTF-8")
    as.data.table(lapply(table, function(column) if (is.character(column)) unguarded(column) else column))
  }
  text <- "character"
  results <- list(
    runs = read_table("runs", study = text, config = text, engine = text, folder = text, end = "numeric"),
    variables = read_table(
      "variables", variable = text, value = text, number = "numeric", unit = text, label = text, shown = text
    ),
    parameters = read_table("parameters", module = text, name = text, value = text, number = "numeric"),
    groups = read_table("groups", module = text, protocol = text),
    scalars = read_table("scalars", module = text, name = text, bin = "numeric", value = "numeric"),
    vectors = read_table("vectors", module = text, name = text, time = "numeric", value = "numeric")
  )
  if (!file.exists(file.path(folder, "tables", "links.csv"))) {
    return(c(results, tables_of_old_chains(results$parameters)))
  }
  real <- "numeric"
  if (file.exists(file.path(folder, "tables", "nodes.csv"))) {
    nodes <- read_table("nodes", node = text, label = text, x = real, y = real)
    results$nodes <- if (nrow(nodes) > 0) nodes
  }
  if (file.exists(file.path(folder, "tables", "packets.csv"))) {
    packets <- read_table("packets", module = text, flow = real, time = real, name = text, value = real)
    results$packets <- if (nrow(packets) > 0) packets
  }
  c(results, list(
    links = read_table("links", from = text, to = text, module = text, datarate = real, delay = real, loss = real),
    routes = read_table("routes", module = text, share = real)
  ))
}

#' Keep some of the runs
#'
#' @param results From [read_results()].
#' @param ids The runs to keep, as in `results$runs$id`.
#' @return The same tables, with only the rows of those runs.
select_runs <- function(results, ids) {
  lapply(results, function(table) table[table$id %in% ids])
}

# For each run, the label of its folder, in the order that the folders were given; "" unless several are overlaid.
folders_of <- function(results, ids) {
  labels <- if (is.null(results$runs$folder)) rep("", nrow(results$runs)) else results$runs$folder
  factor(labels[match(ids, results$runs$id)], unique(labels))
}

is_overlaid <- function(results) {
  uniqueN(results$runs$folder) > 1
}

# For each run, its protocols: "rcp", or "rcp + sack".
protocols_of_runs <- function(results, ids) {
  by_run <- tapply(results$groups$protocol, results$groups$id, function(x) paste(sort(unique(x)), collapse = " + "))
  fcoalesce(as.character(by_run)[match(ids, as.integer(names(by_run)))], "all traffic")
}

# For a group or a watched flow, its protocol; for any other module, those of its run.
protocols_of <- function(results, ids, modules) {
  names <- unique(modules)
  wanted <- data.table(id = ids, module = sub("\\.flow\\[[0-9]+\\]$", "", names)[match(modules, names)])
  own <- results$groups$protocol[results$groups[wanted, on = c("id", "module"), which = TRUE]]
  fcoalesce(own, as.character(protocols_of_runs(results, ids)))
}

is_monitor <- function(modules) {
  endsWith(modules, ".monitor")
}

# At a router: the protocols of a run that follow its rate, or the others.
protocols_of_class <- function(results, ids, is_other) {
  follows <- results$groups$protocol %in% protocols_with("follows_router")
  among <- function(chosen) protocols_of_runs(list(groups = results$groups[chosen]), ids)
  others <- sub("all traffic", "other traffic", among(!follows))
  fifelse(rep_len(is_other, length(ids)), others, among(follows | !any(follows)))
}

# A module's path without the network's name and the queue's: "router[0].forward".
short_name <- function(modules) {
  sub("\\.queue$", "", sub("^[^.]*\\.", "", modules))
}
