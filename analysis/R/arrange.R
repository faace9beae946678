# What ggplot2 cannot be asked for, done to the table of grobs that it makes of a plot.

panel_columns <- function(table) {
  sort(unique(table$layout$l[startsWith(table$layout$name, "panel")]))
}

# Without the panels, which take what is left.
fixed_inches <- function(units) {
  sum(grid::convertWidth(units, "in", valueOnly = TRUE))
}

# Breaks a grid of too many columns into blocks below each other, each with the vertical axes. A panel keeps its
# `column` in the table's layout.
in_blocks <- function(table, across) {
  columns <- panel_columns(table)
  count <- ceiling(length(columns) / across)
  is_body <- grepl("^(panel|axis|strip)", table$layout$name)
  top <- min(table$layout$t[is_body])
  bottom <- max(table$layout$b[is_body])
  block_heights <- grid::unit.c(unit(6, "pt"), table$heights[top:bottom])
  if (count > 1) {
    table <- gtable::gtable_add_rows(table, rep(block_heights, count - 1), bottom)
  }
  place <- match(table$layout$l, columns)
  side <- which(is_body & is.na(place))
  cells <- c(setdiff(seq_along(place), side), rep(side, count))
  block <- ifelse(is_body & !is.na(place), (place - 1) %/% across, 0)[cells]
  block[cells %in% side] <- rep(seq_len(count) - 1, each = length(side))
  layout <- cbind(table$layout, column = place)[cells, ]
  layout[c("t", "b")] <- layout[c("t", "b")] + block * length(block_heights)
  moved <- is_body[cells] & !is.na(layout$column)
  layout$l[moved] <- layout$r[moved] <- columns[(layout$column[moved] - 1) %% across + 1]
  if (count > 1) {
    table$widths[(columns[across] + 1):max(columns)] <- unit(0, "pt")
  }
  table$layout <- layout
  table$grobs <- table$grobs[cells]
  table
}

# A legend may use the room above the vertical axis too.
across_the_frame <- function(table) {
  is_legend <- table$layout$name %in% c("guide-box", "guide-box-top")
  table$layout$l[is_legend] <- 2
  table$layout$r[is_legend] <- ncol(table) - 1
  table
}

# A number at the end of a horizontal axis reaches beyond its panel.
with_room_for_ticks <- function(table, views, frame, across) {
  columns <- panel_columns(table)
  # The panels will get a little narrower than they are now.
  width <- 0.85 * (frame$width - fixed_inches(table$widths)) / across
  overhangs <- vapply(views, function(view) {
    half <- text_width(as.character(view$x$get_labels()), frame$type) / 2
    at <- view$x$break_positions() * width
    if (view$x$is_discrete()) c(0, 0) else c(max(0, half - at, na.rm = TRUE), max(0, at + half - width, na.rm = TRUE))
  }, numeric(2))
  widen <- function(column, inches) max(table$widths[column], unit(inches + frame_margin, "in"))
  for (column in seq_len(length(columns) - 1)) {
    gap <- (columns[column] + columns[column + 1]) %/% 2
    table$widths[gap] <- widen(gap, max(overhangs[1, ]) + max(overhangs[2, ]))
  }
  table$widths[ncol(table)] <- widen(ncol(table), max(overhangs[2, ]))
  table
}

# As shares of the open device, from its top left corner, with the times at the left and the right edge.
panel_edges <- function(figure) {
  table <- figure$table
  size <- grDevices::dev.size("in")
  grid::pushViewport(grid::viewport(layout = grid::grid.layout(nrow(table), ncol(table), table$widths, table$heights)))
  cells <- table$layout[startsWith(table$layout$name, "panel"), ]
  rbindlist(Map(function(row, column, range) {
    grid::pushViewport(grid::viewport(layout.pos.row = row, layout.pos.col = column))
    on.exit(grid::popViewport())
    corners <- grid::deviceLoc(unit(0:1, "npc"), unit(1:0, "npc"), valueOnly = TRUE)
    x <- corners$x / size[1]
    y <- 1 - corners$y / size[2]
    list(left = x[1], right = x[2], top = y[1], bottom = y[2], start = range[1], end = range[2])
  }, cells$t, cells$l, asplit(figure$ranges[, cells$column, drop = FALSE], 2)))
}
