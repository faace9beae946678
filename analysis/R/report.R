#' Draw the figures of each study in a result folder
#'
#' Writes each into `figures/`: its points as CSV, and PNG and PDF at the width of two columns and, as `NAME-1col`, of
#' one. `tables/figures.csv` lists them, and `tables/panels.csv` says where the panels of the plots against time lie,
#' for the page to play them back.
#'
#' @param folder A result folder with the tables of `rcpsim report`.
#' @param size_unit Of flow sizes: `"packets"` or `"bytes"`.
#' @param progress Whether to print a line before each figure.
#' @return That list, invisibly: the study, the id of its first run, the file's name without its ending, a title, the
#'   number of columns of panels, the result that it shows, its legend, and its rank among the few that lead the page.
draw_report <- function(folder, size_unit = c("packets", "bytes"), progress = FALSE) {
  size_unit <- match.arg(size_unit)
  results <- read_results(folder)
  dir.create(file.path(folder, "figures"), showWarnings = FALSE)
  drawn <- data.table(
    study = character(), id = integer(), file = character(), title = character(), columns = integer(),
    result = character(), legend = character(), rank = integer()
  )
  timed <- list(data.table(file = character()))
  studies <- unique(results$runs$study)
  for (study in studies) {
    own <- select_runs(results, results$runs$id[results$runs$study == study])
    wanted <- figures_for(own, size_unit = size_unit)
    figures <- list()
    for (index in seq_along(wanted)) {
      if (progress) {
        say("progress %f", (match(study, studies) - 1 + (index - 1) / length(wanted)) / length(studies))
        flush(stdout())
      }
      figure <- wanted[[index]]
      if (!is.null(figure$plot())) {
        file <- unused_name(paste(study, figure$name, sep = "-"), drawn$file)
        places <- save_figure(figure$plot(), file.path(folder, "figures", file))
        if ("time" %in% names(figure$plot()$data)) {
          timed[[file]] <- cbind(file = file, places)
        }
        drawn <- rbind(drawn, data.table(
          study, id = own$runs$id[1], file, title = figure$title,
          columns = uniqueN(places$left[places$frame == "wide"]),
          result = figure$result, legend = legend_of(figure$plot()), rank = NA
        ))
        figures <- c(figures, list(figure))
      }
    }
    drawn$rank[drawn$study == study] <- leading_ranks(figures)
    warn_of_idle_words(own, study, figures)
  }
  listings <- file.path(folder, "tables", c("figures.csv", "panels.csv"))
  write_csv(drawn, listings[1])
  write_csv(rbindlist(timed, fill = TRUE), listings[2])
  register(listings)
  invisible(drawn)
}

legend_of <- function(plot) {
  labels <- plot$scales$get_scales("colour")$labels
  if (is.character(labels)) paste(gsub("\n", ", ", labels), collapse = "; ") else ""
}

unused_name <- function(name, used) {
  # A leading dash reads as an option, or as a formula; and file systems limit a name's length.
  file <- substr(sub("^-", "_", gsub("[^A-Za-z0-9_-]", "_", name)), 1, 200)
  utils::tail(make.unique(c(used, paste0(used, frames$narrow$ending), file), sep = "-"), 1)
}

# Says which of the words that the study asked for give nothing.
warn_of_idle_words <- function(results, study, drawn) {
  for (word in setdiff(figures_asked_for(results), c("", "usual", vapply(drawn, `[[`, character(1), "word")))) {
    if (is.null(Find(function(figure) !is.null(figure$plot()), figures_for(results, word)))) {
      say(
        "report-figures of %s: '%s' names no figure that these runs have. docs/reference/report.md lists them.",
        study, word
      )
    }
  }
}

# Each row of the CSV file names a result folder, one of its figures or none for the first, and the stem of the PNG
# files to write.
draw_listed_figures <- function(listing) {
  rows <- fread(listing, colClasses = "character", sep = ",")
  for (row in split(rows, by = "stem")) {
    results <- read_results(row$results)
    figures <- figures_for(results, if (row$figure == "") figures_asked_for(results) else row$figure)
    figure <- Find(function(figure) !is.null(figure$plot()), figures)
    if (is.null(figure)) {
      stop(sprintf("%s has no figure '%s'", row$results, row$figure))
    }
    for (frame in frames) {
      save_png(fitted(figure$plot(), frame), frame, row$stem)
    }
  }
}
