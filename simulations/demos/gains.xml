<scenario>
    <at t="8s">
        <set-param module="router[0].forward.queue" par="alpha" value="1.6"/>
        <set-param module="router[0].forward.queue" par="beta" value="2"/>
    </at>
    <at t="20s">
        <set-param module="router[0].forward.queue" par="alpha" value="0.4"/>
        <set-param module="router[0].forward.queue" par="beta" value="0.5"/>
    </at>
</scenario>
