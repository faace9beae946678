<scenario>
    <set-param t="10s" module="router[0]" par="datarate" value="10Mbps"/>
    <set-param t="15s" module="router[0]" par="datarate" value="15Mbps"/>
    <set-param t="20s" module="router[0]" par="datarate" value="5Mbps"/>
    <set-param t="25s" module="router[0]" par="datarate" value="20Mbps"/>
    <set-param t="30s" module="router[0]" par="datarate" value="8Mbps"/>
    <set-param t="35s" module="router[0]" par="datarate" value="12Mbps"/>
    <set-param t="40s" module="router[0]" par="datarate" value="20Mbps"/>
</scenario>
