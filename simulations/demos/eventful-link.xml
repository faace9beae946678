<scenario>
    <set-param t="10s" module="router[0]" par="datarate" value="10Mbps"/>
    <set-param t="20s" module="group[0]" par="numFlows" value="5"/>
    <at t="30s">
        <set-param module="router[0].forward.queue" par="alpha" value="1.4"/>
        <set-param module="router[0].forward.queue" par="beta" value="1.2"/>
    </at>
    <at t="40s">
        <set-param module="router[0].forward.queue" par="alpha" value="0.4"/>
        <set-param module="router[0].forward.queue" par="beta" value="0.5"/>
    </at>
    <set-param t="45s" module="router[0]" par="randomLoss" value="0.2"/>
    <set-param t="50s" module="router[0]" par="randomLoss" value="0"/>
    <set-param t="55s" module="router[0]" par="down" value="true"/>
    <set-param t="60s" module="router[0]" par="down" value="false"/>
</scenario>
