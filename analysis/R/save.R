# Writes a plot as PNG, PDF and CSV, and returns where its panels lie in the PNG.
save_figure <- function(plot, stem) {
  files <- paste0(stem, c(".csv", ".pdf", ".png"))
  for (file in Filter(Negate(is_own), files[file.exists(files)])) {
    stop(file, " is in the way: rcpsim did not write it, or it has been changed since. Move it.", call. = FALSE)
  }
  on.exit(register(files[file.exists(files)]))
  write_csv(figure_data(plot), paste0(stem, ".csv"))
  built <- ggplot_build(plot)
  layout <- built$layout$layout
  size <- inches_for(built)
  # A device would take a % in the path for a page number.
  stem <- gsub("%", "%%", stem, fixed = TRUE)
  draw <- function(device, ending, ...) {
    device(paste0(stem, ending), size[1], size[2], ...)
    on.exit(grDevices::dev.off())
    table <- ggplot_gtable(built)
    grid::grid.draw(table)
    panel_edges(table)
  }
  draw(if (capabilities("cairo")) grDevices::cairo_pdf else grDevices::pdf, ".pdf")
  edges <- draw(grDevices::png, ".png", units = "in", res = 150, type = bitmap_type())
  # The panels of a column share their x axis.
  column <- match(edges$left, sort(unique(edges$left)))
  limits <- vapply(built$layout$panel_params[match(column, layout$COL)], function(panel) panel$x.range, numeric(2))
  cbind(edges, start = limits[1, ], end = limits[2, ])
}

# The register of the files that rcpsim has written in a folder, which the command keeps too (ownership/register.py).
register_of <- function(file) {
  file.path(dirname(file), ".rcpsim", "written.md5")
}

register_line <- function(file) {
  paste0(tools::md5sum(file), "  ", basename(file))
}

register <- function(files) {
  for (file in files) {
    dir.create(dirname(register_of(file)), showWarnings = FALSE)
    cat(register_line(file), "\n", sep = "", file = register_of(file), append = TRUE)
  }
}

# The reports of version 0.1.0 have no register, but list their figures.
is_own <- function(file) {
  lines_of <- function(path) if (file.exists(path)) readLines(path, warn = FALSE) else character()
  lines <- lines_of(register_of(file))
  if (any(endsWith(lines, paste0("  ", basename(file))))) {
    return(any(endsWith(lines, register_line(file))))
  }
  listed <- lines_of(file.path(dirname(dirname(file)), "tables", "figures.csv"))
  any(grepl(paste0(",", tools::file_path_sans_ext(basename(file)), ","), listed, fixed = TRUE))
}

# Only a small PNG, for pages that hold a hundred.
save_thumbnail <- function(plot, file) {
  built <- ggplot_build(plot)
  size <- inches_for(built)
  grDevices::png(file, size[1], size[2], units = "in", res = 80, type = bitmap_type())
  on.exit(grDevices::dev.off())
  grid::grid.draw(ggplot_gtable(built))
}

inches_for <- function(built) {
  layout <- built$layout$layout
  row_height <- if (inherits(built$plot$facet, "FacetGrid")) 1.5 else 2.2
  c(min(max(7, 1 + 2.6 * max(layout$COL)), 24), min(max(4.5, 1.4 + row_height * max(layout$ROW)), 32))
}

bitmap_type <- function() {
  if (capabilities("cairo")) "cairo" else getOption("bitmapType")
}

# As shares of the open device, from its top left corner.
panel_edges <- function(table) {
  size <- grDevices::dev.size("in")
  grid::pushViewport(grid::viewport(layout = grid::grid.layout(nrow(table), ncol(table), table$widths, table$heights)))
  cells <- table$layout[startsWith(table$layout$name, "panel"), ]
  rbindlist(Map(function(row, column) {
    grid::pushViewport(grid::viewport(layout.pos.row = row, layout.pos.col = column))
    on.exit(grid::popViewport())
    corners <- grid::deviceLoc(unit(0:1, "npc"), unit(1:0, "npc"), valueOnly = TRUE)
    x <- corners$x / size[1]
    y <- 1 - corners$y / size[2]
    list(left = x[1], right = x[2], top = y[1], bottom = y[2])
  }, cells$t, cells$l))
}

# The points as they are drawn, under headings that name the units of the axes.
figure_data <- function(plot) {
  data <- copy(plot$data)
  title <- function(axis) plot$scales$get_scales(axis)$name
  if ("time" %in% names(data)) {
    setnames(data, "row", "quantity")
    x <- "time"
    wanted <- c("panel", "series", "module", "name", "quantity", x, "value")
  } else if (!any(c("mean", "median") %in% names(data))) {
    return(if ("x" %in% names(data)) setnames(data, "x", title("x")) else data)
  } else {
    data$quantity <- if (is.null(data$row)) title("y") else data$row
    if (any(is_ideal(data))) {
      data$flows_of <- fifelse(is_ideal(data), as.character(data$line), NA_character_)
    }
    x <- intersect(c("x", "size", "timescale"), names(data))
    wanted <- c("panel", "series", "flows_of", "quantity", x, "mean", "median", "low", "high", "repetitions")
  }
  says_something <- function(name) name %in% c("low", "high") || any(!is.na(data[[name]]) & data[[name]] != "")
  data <- data[, Filter(says_something, intersect(wanted, names(data))), with = FALSE]
  setnames(data, x, title("x"))
}
