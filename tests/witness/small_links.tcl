# Chandrayana's networks in ns-2, for the ledger's witnesses. The line "result" has the figure that `print` names.
#   ns small_links.tcl SEED NAME VALUE...
# `flows` lists each flow as its first link, its last link and its access delay in ms; `times` repeats that list.
set given [dict merge {
    tcp Reno mbps 1 access 4 delay 50 buffer 25 bytes 500 queue DropTail ecn 0 minRto 0.2
    flows {0 0 0} times 1 warmup 20 end 500 print share
} [lrange $argv 1 end]]
dict with given {}
remove-all-packet-headers
add-packet-header Flags IP TCP
set ns [new Simulator]
$defaultRNG seed [expr {[lindex $argv 0] + 1}]

foreach {name value} [list packetSize_ [expr {$bytes - 40}] window_ 100000 minrto_ $minRto ecn_ $ecn] {
    Agent/TCP set $name $value
}
Queue set limit_ 100000
foreach {name value} [list thresh_ [expr {$buffer / 3.0}] maxthresh_ [expr {0.8 * $buffer}] q_weight_ 0.002 \
        mean_pktsize_ $bytes setbit_ $ecn] {
    Queue/RED set $name $value
}

set router(0) [$ns node]
set flows [concat {*}[lrepeat $times $flows]]
foreach {first last ms} $flows {
    for {set link [expr {[array size router] - 1}]} {$link <= $last} {incr link} {
        set next [set router([expr {$link + 1}]) [$ns node]]
        $ns simplex-link $router($link) $next ${mbps}Mb ${delay}ms $queue
        $ns simplex-link $next $router($link) ${mbps}Mb ${delay}ms DropTail
        $ns queue-limit $router($link) $next $buffer
    }
    set host [$ns node]
    $ns duplex-link $host $router($first) [expr {$access * $mbps}]Mb ${ms}ms DropTail
    set sender [new Agent/TCP/$tcp]
    set sink [new Agent/TCPSink]
    $ns attach-agent $host $sender
    $ns attach-agent $router([expr {$last + 1}]) $sink
    $ns connect $sender $sink
    $ns at [$defaultRNG uniform 0.001 0.1] "$sender advanceby 1000000000"
    lappend senders $sender
}
set monitor [$ns monitor-queue $router(0) $router(1) ""]

proc totals {} {
    foreach sender $::senders {
        lappend acknowledged [$sender set ack_]
        incr timeouts [$sender set nrexmit_]
    }
    list $acknowledged $timeouts [[$::monitor get-pkts-integrator] set sum_] [$::monitor set pdrops_]
}

proc sampleWindows {} {
    foreach sender $::senders {
        lappend ::windows($sender) [$sender set cwnd_]
    }
    $::ns after 0.1 sampleWindows
}

proc sum {values} {
    tcl::mathop::+ 0.0 {*}$values
}

# Scaled to a mean of 0 and a length of 1.
proc standardized {values} {
    set mean [expr {[sum $values] / [llength $values]}]
    set length [expr {sqrt([sum [lmap value $values {expr {($value - $mean) ** 2}}]])}]
    lmap value $values {expr {($value - $mean) / $length}}
}

# The mean over all pairs follows from the length of the sum.
proc correlation {} {
    set total [lrepeat [llength $::windows([lindex $::senders 0])] 0]
    foreach sender $::senders {
        set total [lmap a $total b [standardized $::windows($sender)] {expr {$a + $b}}]
    }
    set count [llength $::senders]
    expr {([sum [lmap value $total {expr {$value ** 2}}]] - $count) / ($count * ($count - 1))}
}

proc finish {} {
    lassign $::before acknowledged timeouts area drops
    lassign [totals] nowAcknowledged nowTimeouts nowArea nowDrops
    set seconds [expr {double($::end - $::warmup)}]
    set packets [lmap now $nowAcknowledged then $acknowledged {expr {$now - $then}}]
    # Flows with the first one's path and delay are its kind.
    foreach count $packets {first last ms} $::flows {
        lappend [expr {[list $first $last $ms] eq [lrange $::flows 0 2] ? "ofKind" : "others"}] $count
    }
    puts "\nresult [switch $::print {
        share {expr {100 * [sum $ofKind] / [sum $packets]}}
        lead {expr {[sum $others] / [llength $others] / ([sum $ofKind] / [llength $ofKind])}}
        carried {expr {[sum $packets] * $::bytes * 8 / $seconds / ($::mbps * 1e6)}}
        queue {expr {($nowArea - $area) / $seconds}}
        loss {expr {100 * ($nowDrops - $drops) / [sum $packets]}}
        timeouts {expr {$nowTimeouts - $timeouts}}
        correlation correlation
    }]"
    exit 0
}

$ns at $warmup {set before [totals]}
if {$print == "correlation"} {
    $ns at $warmup sampleWindows
}
$ns at $end finish
$ns run
