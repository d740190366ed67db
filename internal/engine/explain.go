package engine

import (
	"slices"

	"github.com/willrun/willrun/internal/diag"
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
func (e Engine) Explain(requests []Request, observations []Observation) (x Explanation) {
	for _, request := range requests {
		if x.Verdict.Blocks() {
			break
		}
		if result := e.Check(request); result.Verdict > x.Verdict {
			x.Result, x.Object = result, request.Object
		}
	}
	if at := slices.IndexFunc(x.Findings, func(f diag.Finding) bool { return f.Verdict == x.Verdict }); at >= 0 {
		x.Reason = x.Findings[at].Message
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
	return x
}
