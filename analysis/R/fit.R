# Fits a plot to a width: its panels are arranged for it, and its text is broken into lines. The height follows.

# In inches and points. The widths are those of two columns and of one column of a paper; the page shows the same two
# on a desk and on a phone. `lone`, `wrap` and `grid` are heights of a panel, and `across` is how many fit in a row.
frames <- list(
  wide = list(width = 7, type = 10, across = 4, lone = 2.9, wrap = 1.5, grid = 1.2, dots = 140, ending = ""),
  narrow = list(width = 3.33, type = 8, across = 2, lone = 1.8, wrap = 1.05, grid = 0.9, dots = 210, ending = "-1col")
)
frame_margin <- 0.06
key_width <- 0.3
# What the vertical axis takes, at a guess that errs on the large side.
axis_allowance <- 0.11

# Returns the `table` to draw, its `size`, and the `ranges` of the horizontal axis in each column of panels.
fitted <- function(plot, frame) {
  measuring <- tempfile(fileext = ".pdf")
  pdf_device()(measuring)
  on.exit({
    grDevices::dev.off()
    unlink(measuring)
  })
  grid <- panel_grid(plot, frame)
  built <- ggplot_build(with_fitting_text(plot, frame, grid))
  layout <- built$layout$layout
  views <- built$layout$panel_params
  table <- in_blocks(ggplot_gtable(built), grid$across)
  table <- with_room_for_ticks(across_the_frame(table), views, frame, grid$across)
  heights <- vapply(views[match(seq_len(max(layout$ROW)), layout$ROW)], panel_height, numeric(1), frame, grid)
  height <- fixed_inches(table$heights) + sum(heights) * ceiling(max(layout$COL) / grid$across)
  ranges <- vapply(views[match(seq_len(max(layout$COL)), layout$COL)], `[[`, numeric(2), "x.range")
  list(table = table, size = c(frame$width, height), ranges = ranges)
}

pdf_device <- function() {
  if (capabilities("cairo")) grDevices::cairo_pdf else grDevices::pdf
}

# How many panels go `across` and `down`, and the `width` and the `height` of each.
panel_grid <- function(plot, frame) {
  params <- plot$facet$params
  count <- function(facets) if (length(facets) > 0) nrow(combine_vars(list(plot$data), vars = facets)) else 1
  names_width <- if (inherits(plot$coordinates, "CoordFlip")) category_width(frame) else 0
  most <- frame$across - (names_width > 0)
  is_grid <- inherits(plot$facet, "FacetGrid")
  total <- count(if (is_grid) params$cols else params$facets)
  # Rows are filled evenly.
  across <- if (is.null(params$ncol)) ceiling(total / ceiling(total / most)) else params$ncol
  down <- if (is_grid) count(params$rows) else ceiling(total / across)
  own_axes <- if (!is_grid && isTRUE(params$free$y)) across - 1 else 0
  width <- (frame$width - names_width - frame$type * axis_allowance * (1 + own_axes / 2)) / across
  height <- if (across * down == 1) frame$lone else if (is_grid) frame$grid else frame$wrap
  list(across = across, down = down, width = width, height = height)
}

category_width <- function(frame) {
  0.3 * frame$width
}

panel_height <- function(view, frame, grid) {
  if (!view$y$is_discrete()) {
    return(grid$height)
  }
  labels <- view$y$get_labels()
  max(0.6 * grid$height * (grid$down == 1), length(labels) * (max(line_count(labels)) + 1) * frame$type / 72)
}

with_fitting_text <- function(plot, frame, grid) {
  type <- frame$type
  inside <- frame$width - 2 * frame_margin
  room <- c(x = grid$across * grid$width, y = grid$down * grid$height + 0.25)
  if (inherits(plot$coordinates, "CoordFlip")) {
    room <- c(x = grid$down * 0.6 * grid$height + 0.25, y = room[["x"]])
  }
  titles <- lapply(c(x = "x", y = "y"), function(axis) {
    if (is.character(plot$labels[[axis]])) wrapped(plot$labels[[axis]], room[[axis]], type)
  })
  caption <- if (length(plot$labels$caption) > 0) wrapped(gsub("\n", " ", plot$labels$caption), inside, type)
  titles$title <- if (is.character(plot$labels$title)) wrapped(plot$labels$title, room[["x"]], 1.2 * type)
  scales <- lapply(plot$scales$scales, fitting_scale, plot, frame, grid, room)
  is_turned <- any(vapply(scales, function(scale) isTRUE(scale$is_turned), logical(1)))
  for (layer in Filter(function(layer) inherits(layer$geom, "GeomText"), plot$layers)) {
    layer$aes_params$size <- type / .pt
  }
  text <- element_text(size = type)
  suppressMessages(plot + list(
    scales, fitting_facet(plot$facet, type, grid), do.call(labs, c(Filter(length, titles), caption = caption)),
    theme(
      text = text, axis.text = element_text(size = type, colour = "grey20"), legend.text = text, strip.text = text,
      plot.caption = text, legend.box = "vertical", legend.box.just = "left", legend.spacing = unit(2, "pt"),
      legend.box.spacing = unit(6, "pt"), legend.key.width = unit(key_width, "in"),
      legend.key.height = unit(type, "pt"), panel.spacing = unit(type * 0.8, "pt"),
      plot.margin = unit(rep(frame_margin, 4), "in")
    ),
    # Before version 3.5, ggplot2 sets the rows of a legend close together anyway.
    if ("legend.key.spacing" %in% names(get_element_tree())) theme(legend.key.spacing.y = unit(1, "pt")),
    if (is_turned) theme(axis.text.x = element_text(angle = 90, hjust = 1, vjust = 0.5))
  ))
}

fitting_scale <- function(scale, plot, frame, grid, room) {
  scale <- scale$clone()
  axis <- intersect(c("x", "y"), scale$aesthetics)
  if (length(axis) == 1 && is.character(scale$name)) {
    scale$name <- wrapped(scale$name, room[[axis]], frame$type)
  }
  if (!is.character(scale$labels) || length(scale$labels) == 0) {
    return(scale)
  }
  names <- names(scale$labels)
  if (length(axis) == 0) {
    scale$labels <- wrapped(gsub("\n", ", ", scale$labels), frame$width - 2 * key_width, frame$type)
    columns <- legend_columns(scale$labels, frame)
    scale$guide <- guide_legend(ncol = columns, byrow = TRUE, order = scale$legend_order)
  } else {
    slot <- 0.85 * grid$width / length(scale$labels)
    is_flipped <- inherits(plot$coordinates, "CoordFlip")
    scale$is_turned <- !is_flipped && max(text_width(unlist(strsplit(scale$labels, " ")), frame$type)) > slot
    width <- if (is_flipped || scale$is_turned) category_width(frame) else slot
    scale$labels <- wrapped(scale$labels, width, frame$type)
  }
  names(scale$labels) <- names
  scale
}

legend_columns <- function(labels, frame) {
  widths <- text_width(labels, frame$type) + key_width + 0.15
  total <- function(columns) sum(tapply(widths, (seq_along(widths) - 1) %% columns, max))
  max(1, which(vapply(seq_along(widths), total, numeric(1)) <= frame$width - 2 * frame_margin))
}

fitting_facet <- function(facet, type, grid) {
  params <- facet$params
  if (is.null(params$labeller)) {
    return(NULL)
  }
  labelled <- params$labeller
  params$labeller <- function(labels) {
    is_upright <- identical(attr(labels, "type"), "rows") && inherits(facet, "FacetGrid")
    lapply(labelled(labels), wrapped, if (is_upright) grid$height else grid$width, type)
  }
  if (inherits(facet, "FacetWrap")) {
    params$ncol <- grid$across
  }
  ggproto(NULL, facet, params = params)
}
