import rcpsim.SchemeQueue;
import rcpsim.senders.ISender;
import inet.queueing.contract.IPacketQueue;

module SurveySender like ISender
{
    parameters:
        @scheme(survey);
        double window = default(40);
        double period @unit(s) = default(300ms);
        bool ect1 = default(false);
        int queue = default(0);
}

simple SurveyQueue extends SchemeQueue like IPacketQueue
{
    parameters:
        @scheme(survey);
        double markAfter @unit(s) = default(100s);
        double dropAfter @unit(s) = default(100s);

        @signal[told_*](type=double);
        @signal[seen_*](type=double);
        @statistic[told_losses](record=vector);
        @statistic[told_marks](record=vector);
        @statistic[told_timeouts](record=vector);
        @statistic[told_timers](record=vector);
        @statistic[told_markedBytes](record=vector);
        @statistic[told_shortSamples](record=vector);
        @statistic[told_deliveryRate](record=vector);
        @statistic[told_sinceSent](record=vector);
        @statistic[told_hops](record=vector);
        @statistic[told_waitOnPath](record=vector);
        @statistic[seen_ect1](record=vector);
        @statistic[seen_marked](record=vector);
        @statistic[seen_longestWait](record=vector);
}
