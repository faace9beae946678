# What `rcpsim theory` prints.

say <- function(...) {
  cat(sprintf(...), "\n", sep = "")
}

verdict <- function(is_stable) {
  if (is_stable) "stable" else "unstable"
}

answer_stability <- function(alpha, beta, updates, out = NULL) {
  margins <- linear_margins(alpha, beta)
  is_stable <- fluid_is_stable(alpha, beta, updates)
  growth <- fluid_growth(alpha, beta, updates)
  say("%s: %s", gains_label(alpha, beta), verdict(is_stable))
  say("\nFluid model, with the queue's floor and %g updates per round trip: %s", updates, verdict(is_stable))
  if (alpha == 0) {
    say("  Without alpha the rate can only fall.")
  } else {
    change <- if (is_stable) "halves" else "doubles"
    say("  A small disturbance %s every %.3g round trips.", change, log(2) / abs(growth))
  }
  say("  At this beta it is stable for 0 < alpha < %.2f.", fluid_boundary(beta, updates)$alpha)
  say("\nLinear loop, which lets the queue go negative: %s", verdict(margins$stable))
  say("  Phase margin: %.1f degrees, at %.3f radians per round trip", margins$phase_margin, margins$crossover)
  say("  Delay margin: %.3f round trips", margins$delay_margin)
  gain <- sprintf("a factor of %.3g (%.1f dB)", margins$gain_margin, 20 * log10(margins$gain_margin))
  say("  Gain margin: %s", if (is.na(margins$gain_margin)) "none, since alpha is not above beta" else gain)
  range <- where_defined(linear_alpha_range(beta))
  alphas <- if (is.null(range)) "no alpha" else sprintf("%.3f < alpha < %.3f", range[1], range[2])
  say("  At this beta it is stable for %s.", alphas)
  if (!is.null(out)) {
    draw_stability(alpha, beta, updates, is_stable, out)
  }
}

# The phase plane is that of 100 flows on 100 Mbit/s and 100 ms, which start from other rates than their own.
draw_stability <- function(alpha, beta, updates, is_stable, out) {
  traces <- rbindlist(lapply(c(0.25, 1.25, 2), function(factor) {
    trace <- fluid_model(
      list(count = 100, rtt = 0.1), 1e8, seq(0, 6, by = 0.005), alpha, beta,
      initial_rate = factor * 1e6, interval = 0.1 / updates
    )
    data.table(panel = sprintf("From %g times the fair rate", factor), rate = trace$rate, queue = trace$queue / 8000)
  }))
  plots <- list(
    bode = plot_bode(alpha, beta), nyquist = where_defined(plot_nyquist(alpha, beta)),
    region = plot_stable_region(data.frame(alpha, beta, stable = is_stable), "these gains", updates),
    "phase-plane" = plot_phase_plane(traces)
  )
  plots <- Filter(Negate(is.null), plots)
  Map(save_figure, plots, file.path(out, names(plots)))
  say("\nFigures in %s: %s", out, paste(names(plots), collapse = ", "))
}

# For src/rcpsim/scenario/stable_gains.csv, in steps between which a straight line is good to 0.005.
answer_stable_gains <- function() {
  edge <- fluid_boundary(c(seq(0, 2, by = 0.05), signif(2 * 1.25^(1:28), 3)))
  writeLines(c("beta,alpha", sprintf("%g,%.3f", edge$beta, edge$alpha)))
}

answer_fct <- function(size, datarate, rtt, load, initial_window, packet_length) {
  sharing <- sharing_fct(size, datarate, rtt, load, packet_length)
  slow_start <- slow_start_fct(size, datarate, rtt, initial_window, packet_length)
  say("Processor sharing at a load of %g: %.4g s", load, sharing)
  say("Slow start from %g packets, on an empty link: %.4g s", initial_window, slow_start)
}

answer_u_curve <- function(datarate, load, distribution, mean_size, shape, max_size, packet_length) {
  sizes <- flow_sizes(distribution, mean_size, shape, unlimited(max_size))
  # The exact end of the curve raises whatever is wrong with the question.
  fixed_rate_queue(datarate, datarate, load, sizes)
  say("%15s %13s %16s", "rate / capacity", "duration (s)", "queue (packets)")
  for (share in c(0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 10, Inf)) {
    where_defined(say(
      "%15g %13.4g %16.4g", share, fixed_rate_duration(share * datarate, datarate, load, sizes, packet_length),
      fixed_rate_queue(share * datarate, datarate, load, sizes)
    ))
  }
  say("Durations leave out propagation and the handshake.")
  tryCatch(
    say("The best rate is %.3g of the capacity.", best_fixed_rate(datarate, load, sizes) / datarate),
    rcpsim_domain_error = function(error) say("Lower rates are left out: %s.", conditionMessage(error))
  )
}

answer_max_min <- function(folder, time) {
  shares <- network_max_min(network_of(read_results(folder), 0), time)
  require_domain(any(shares$flows > 0), "no long-lived flow runs at ", time, " s; set numFlows, or try another time")
  say("At %g s:\n%-12s %8s %16s", time, "group", "flows", "Mbit/s per flow")
  shares <- shares[shares$flows > 0]
  writeLines(sprintf("%-12s %8d %16.6g", short_name(shares$module), shares$flows, shares$rate / 1e6))
}
