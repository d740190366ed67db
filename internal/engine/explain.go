package engine

import (
	"slices"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/kinds"
)

// Observation is something that the cluster reports of a stored workload, with the verdict that follows from it.
type Observation struct {
	Verdict diag.Verdict
	Reason  string
	// Conclusive is set for the cause itself, such as a check that holds the workload. It stands against any
	// prediction but a proof of failure. Any other observation only stands against "nothing holds it back".
	Conclusive bool
}

// ScaleUp is what an autoscaler has lately said of a workload's pending pods.
type ScaleUp struct {
	// Coming is set when it starts nodes for all of them, and not when it starts none.
	Coming bool
	// Quote is a clause with its words.
	Quote string
}

// Explanation is the answer for a stored workload that has not started.
type Explanation struct {
	// Result is the worst prediction, with the verdict that stands after the observations.
	Result
	// Object is the one that the findings are about, or nil when there was none to judge.
	Object kinds.Object
	// Reason is the one thing to know.
	Reason string
}

// Explain judges the stored objects that stand for one workload, such as a job and its pending pod, and sets the
// observations against the worst of those answers. Of the observations, the first that applies counts.
// scaleUp may be nil. A workload that would start takes its room from those that are explained after it.
func (b *Batch) Explain(requests []Request, observations []Observation, scaleUp *ScaleUp) (x Explanation) {
	var worst, predicted *check
	for _, request := range requests {
		if x.Verdict.Blocks() {
			break
		}
		c, judged := b.judge(request)
		if result := judged.result(); result.Verdict > x.Verdict {
			x.Result, x.Object, worst, predicted = result, request.Object, c, judged
		}
	}
	prediction := x.Verdict
	x.weighObservations(observations, scaleUp)
	switch {
	case x.Verdict != prediction || !worst.awaitsPrediction:
	case x.Verdict == diag.Runs && x.Plan != nil:
		predicted.extend(&x.Result, func() { b.carryOut(worst, x.Plan, predicted.runningPods()) })
	default:
		predicted.extend(&x.Result, func() { b.advise(worst, predicted, &x.Result) })
	}
	x.Plan = nil
	return x
}

func (x *Explanation) weighObservations(observations []Observation, scaleUp *ScaleUp) {
	x.Reason = x.Result.Reason()
	if scaleUp != nil {
		x.weigh(scaleUp)
	}
	at := slices.IndexFunc(observations, func(o Observation) bool { return o.Conclusive || x.Verdict <= diag.Runs })
	switch {
	case x.Verdict.Blocks():
	case at >= 0:
		x.Verdict, x.Reason, x.Plan = observations[at].Verdict, observations[at].Reason, nil
		x.Findings = slices.DeleteFunc(x.Findings, func(f diag.Finding) bool { return f.Verdict == diag.Runs })
	case x.Verdict == diag.Runs:
		x.Reason = "nothing that willrun models holds it back: " + x.Reason
	case x.Verdict == diag.Valid:
		x.Verdict, x.Reason = diag.Unknown, "the cluster shows too little of it to tell"
	}
}

// weigh lets an autoscaler's own word stand against a prediction of the nodes that can come.
func (x *Explanation) weigh(said *ScaleUp) {
	if !said.Coming {
		if x.Verdict == diag.Waits && slices.ContainsFunc(x.Findings, placement.PredictsScaleUp) {
			x.Findings = slices.DeleteFunc(x.Findings, placement.PredictsScaleUp)
			x.Verdict, x.Reason, x.Plan = diag.Unknown, "a node pool seems to match it, but "+said.Quote, nil
		}
		return
	}
	otherCause := func(f diag.Finding) bool { return f.Verdict >= diag.Unknown && !f.RestsOn.Overlaps(diag.KnownNodes) }
	switch {
	case x.Verdict < diag.Unknown || slices.ContainsFunc(x.Findings, otherCause):
	case x.Verdict == diag.Unknown:
		x.Findings = slices.DeleteFunc(x.Findings, func(f diag.Finding) bool { return f.Verdict == diag.Unknown })
		x.Verdict, x.Reason = diag.Waits, said.Quote
	default:
		for i := range x.Findings {
			if x.Findings[i].Verdict.Blocks() {
				weaken(&x.Findings[i], &diag.Assumption{Reason: said.Quote}, nil)
			}
		}
		x.Verdict, x.Reason = diag.Unknown, "no node that willrun knows of can hold it, but "+said.Quote
	}
}

// Next judges a stored workload. If it would start, it takes its room from those after it.
func (b *Batch) Next(request Request) Result {
	_, judged := b.judge(request)
	result := judged.result()
	if result.Verdict == diag.Runs && result.Plan != nil {
		judged.extend(&result, func() {
			b.carryOut(judged, result.Plan, judged.runningPods())
			result.Plan.restate(&result)
		})
	}
	result.Plan = nil
	return result
}

// judge returns a request before its prediction and after it.
func (b *Batch) judge(request Request) (c, judged *check) {
	if c = b.engine.begin(request); !c.awaitsPrediction {
		return c, c
	}
	return c, b.predict(c)
}

// Reason returns the message of the finding that gives the verdict, or "".
func (r Result) Reason() string {
	if at := slices.IndexFunc(r.Findings, func(f diag.Finding) bool { return f.Verdict == r.Verdict }); at >= 0 {
		return r.Findings[at].Message
	}
	return ""
}
