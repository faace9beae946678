ideal_name <- "processor sharing"
ideal_colours <- c(
  "processor sharing" = "#000000", SRPT = "#808080", "M/G/1 formula" = "#808080", "slow start" = "#D55E00",
  "max-min" = "#000000", formula = "#808080"
)
ideal_lines <- c(
  "processor sharing" = "22", SRPT = "11", "M/G/1 formula" = "73", "slow start" = "1242", "max-min" = "22",
  formula = "73"
)

spare_colours <- c("#EE3377", "#664400", "#225555", "#BBAA55")

#' One colour for each protocol, the same in every figure
#'
#' @param protocols Names of protocols. One that rcpsim does not ship gets a colour from its name alone.
#' @return Colours, named by protocol.
protocol_colours <- function(protocols) {
  colours <- look_up(protocols, c(by_known_protocol("colour"), ideal_colours), spare_colours)
  # What belongs to no one protocol, such as a shared queue, is grey.
  replace(colours, grepl(" \\+ | traffic$", names(colours)), "#666666")
}

protocol_shapes <- function(protocols) {
  look_up(protocols, by_known_protocol("shape"), c(7, 10:14))
}

look_up <- function(protocols, known, spare) {
  protocols <- unique(as.character(protocols))
  by_name <- vapply(protocols, function(name) sum(utf8ToInt(name)) %% length(spare) + 1, numeric(1))
  stats::setNames(ifelse(protocols %in% names(known), known[protocols], spare[by_name]), protocols)
}

# For the column `series` of [by_protocol()]: the protocol's colour, darker or lighter for each further folder.
series_colours <- function(data) {
  first <- data[match(levels(droplevels(data$series)), data$series)]
  further <- rep_len(c(0.78, 0.27, 0.92, 0.15), nlevels(data$folder))
  colours <- Map(function(colour, folder) {
    if (folder == 1) colour else shade(colour, further[folder - 1])
  }, protocol_colours(first$protocol)[first$protocol], as.integer(first$folder))
  stats::setNames(unlist(colours), first$series)
}

# Scales for the column `series`: a protocol, a protocol in one folder, or a shade of the one protocol there is.
# Shape and line type repeat what colour says, for print in grey.
series_scales <- function(data) {
  real <- data[!is_ideal(data)]
  series <- levels(droplevels(real$series))
  colours <- protocol_colours(series)
  shapes <- protocol_shapes(series)
  lines <- rep("solid", length(series))
  if (nlevels(real$folder) > 1) {
    folder <- as.integer(real$folder[match(series, real$series)])
    colours <- series_colours(real)
    shapes <- stats::setNames(rep_len(c(16, 2, 0, 5, 4), max(folder))[folder], series)
    lines <- rep_len(c("solid", "62", "12", "4212"), max(folder))[folder]
  } else if (!all(series %in% real$protocol)) {
    colours <- stats::setNames(shades(protocol_colours(real$protocol[1]), length(series)), series)
    shapes <- stats::setNames(c(16, 17, 15, 18, 4)[seq_along(series)], series)
  }
  order <- c(series, intersect(names(ideal_colours), as.character(data$series)))
  guide <- wrapped_legend(order)
  lines <- c(stats::setNames(lines, series), ideal_lines)
  shapes[names(ideal_colours)] <- NA
  list(
    scale_colour_manual(NULL, values = c(colours, ideal_colours), limits = order, guide = guide),
    scale_shape_manual(NULL, values = shapes, limits = order, guide = guide),
    scale_linetype_manual(NULL, values = lines, limits = order, guide = guide)
  )
}

is_ideal <- function(data) {
  data$series %in% names(ideal_colours)
}

# From light to dark.
shades <- function(colour, count) {
  shade(colour, if (count == 1) 0.5 else seq(0.22, 0.78, length.out = count))
}

# A darkness of 0 is white, 0.5 the colour itself, and 1 black.
shade <- function(colour, darkness) {
  ramp <- grDevices::colorRamp(c("white", colour, "black"), space = "Lab")
  grDevices::rgb(ramp(darkness), maxColorValue = 255)
}

theme_rcpsim <- function() {
  theme_bw(base_size = 12) + theme(
    legend.position = "top",
    legend.justification = "left",
    legend.key.width = unit(2.2, "lines"),
    legend.margin = margin(0, 0, 0, 0),
    panel.grid.minor = element_blank(),
    panel.spacing = unit(0.9, "lines"),
    plot.caption = element_text(hjust = 0, colour = "grey30"),
    plot.caption.position = "plot",
    plot.margin = margin(6, 16, 6, 6),
    strip.background = element_blank(),
    strip.clip = "off",
    strip.placement = "outside"
  )
}

plain_numbers <- function(values) {
  vapply(values, function(value) format(value, big.mark = ",", scientific = FALSE, trim = TRUE), character(1))
}

# Panels by the column `panel`, if it has anything to say.
panels <- function(data, scales = "fixed") {
  if (any(data$panel != "")) facet_wrap(vars(.data$panel), scales = scales, labeller = label_wrap_gen(40))
}

# The divisor and the name of the unit that suits these values.
fitting_unit <- function(values, unit) {
  choices <- switch(unit,
    bps = c("bit/s" = 1, "kbit/s" = 1e3, "Mbit/s" = 1e6, "Gbit/s" = 1e9),
    B = c(B = 1, kB = 1e3, MB = 1e6, GB = 1e9),
    s = c(ms = 1e-3, s = 1),
    stats::setNames(1, unit)
  )
  choices[max(1, which(choices <= max(abs(values), 0, na.rm = TRUE)))]
}

with_unit <- function(label, unit) {
  if (unit == "") label else sprintf("%s (%s)", label, unit)
}

# ggplot2 would let a long legend run off the figure.
wrapped_legend <- function(labels, ...) {
  guide_legend(nrow = max(ceiling(sum(nchar(labels) + 9) / 75), 1), byrow = TRUE, ...)
}
