package engine

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest"
)

// Batch judges objects as kubectl apply would submit them: each takes room and quota from those after it.
// For one that does not start it also says when it will, and what would start instead.
//
// Prepare is safe for concurrent use. Submit takes the objects in order, and Finish completes their results.
type Batch struct {
	engine Engine
	// each is set when every object is judged alone.
	each     bool
	sequence *cluster.Sequence
	// submitted has the planned name of each workload that has taken something, by its own or that of its group.
	submitted map[cluster.Ref]string
	// turns counts the predictions so far.
	turns int
	// advised counts the workloads for which alternatives were looked for.
	advised  int
	outlook  outlook
	unplaced []unplacedPods
	// started has each workload that starts, and preempted those that have lost pods and are to be judged again.
	started   map[cluster.Ref]*started
	preempted []*started
	// lost has the stored pods that plans have evicted, by namespace and name.
	lost map[string]map[string]lostPod
	// held has what countHeldPods has counted, by object.
	held map[cluster.Ref][]heldPods
}

// NewBatch starts a batch. With each, no object takes anything from another.
func (e Engine) NewBatch(each bool) *Batch {
	e.Cluster, e.Policy = cmp.Or(e.Cluster, cluster.None()), cmp.Or(e.Policy, noPolicy)
	return &Batch{
		engine: e, each: each, sequence: cluster.NewSequence(e.Cluster), submitted: map[cluster.Ref]string{},
		outlook: newOutlook(e), started: map[cluster.Ref]*started{}, lost: map[string]map[string]lostPod{},
		held: map[cluster.Ref][]heldPods{},
	}
}

// Prepared is an object that has been through all that does not depend on its place in a batch.
type Prepared struct {
	check *check
	// alone is its prediction, where no other object has a part in that.
	alone *check
	// Result is set when that was all.
	Result *Result
}

// Prepare starts on an object that was read from bytes. The request gives only the Operation and Old.
func (b *Batch) Prepare(object *manifest.Object, request Request) Prepared {
	prepared := Prepared{check: b.engine.begin(b.engine.requestFor(object, request))}
	c := prepared.check
	if !c.awaitsPrediction {
		prepared.Result = new(c.result())
	} else if b.each {
		prepared.alone = c.predictIn(b.engine.Cluster)
		if result := prepared.alone.result(); result.Verdict == diag.Runs {
			prepared.Result = &result
		}
	}
	return prepared
}

// Submit returns the answer for the next object. Its When is empty until Finish, and it has no Plan.
func (b *Batch) Submit(prepared Prepared) Result {
	if prepared.Result != nil {
		return *prepared.Result
	}
	c, predicted := prepared.check, prepared.alone
	var result Result
	if predicted != nil {
		result = b.conclude(c, predicted)
	} else {
		b.name(c)
		result = b.judgeAfterLoss(c, b.storedLossOf(c))
	}
	if result.Verdict == diag.Runs && !b.each {
		result.Revision = b.noteStart(c, result)
	}
	return result
}

// conclude advises on a prediction, and lets the workload take what it gets.
func (b *Batch) conclude(c, predicted *check) Result {
	result := predicted.result()
	predicted.extend(&result, func() {
		b.advise(c, predicted, &result)
		if !b.each {
			b.take(c, predicted, result.Verdict)
			predicted.carriedOut.restate(&result)
		}
	})
	return result
}

// extend does more work on a result, and takes its plan away. A fault in that work becomes a finding.
func (c *check) extend(result *Result, work func()) {
	if !c.run(func(*check) bool { work(); return true }) {
		*result = c.result()
	}
	result.Plan = nil
}

// Finish fills in the When and the Revision of each result.
func (b *Batch) Finish() {
	b.revisePreempted()
	b.outlook.finish(b.sequence.View())
}

// name gives a workload the name under which plans show it. One that comes again, or is of the same group as an
// earlier one, is an update of that.
func (b *Batch) name(c *check) {
	if c.pass.Object.GetName() == "" {
		c.plannedName += cluster.GeneratedMark + strconv.Itoa(b.turns+1)
	}
	if earlier, again := b.submitted[c.unit()]; again {
		c.plannedName = earlier
		c.ownPlannedPods()
	}
}

// unit names what is submitted as one.
func (c *check) unit() cluster.Ref {
	if group := c.pass.Workload.Group; group != "" {
		return cluster.Ref{Namespace: c.pass.Namespace, Name: group}
	}
	// Two groups have a kind Job.
	return cluster.Ref{Kind: c.pass.Kind.Kind + "." + c.pass.Kind.Group, Namespace: c.pass.Namespace, Name: c.plannedName}
}

// ref names the owner of the planned pods.
func (c *check) ref() cluster.Ref {
	return cluster.Ref{Kind: c.pass.Kind.Kind, Namespace: c.pass.Namespace, Name: c.plannedName}
}

// ownPlannedPods makes the pods that a plan has added for the workload count as its own.
func (c *check) ownPlannedPods() {
	w, ref := *c.pass.Workload, c.ref()
	stored := w.Owns
	w.Owns = func(pod *cluster.Pod) bool {
		owner := pod.Owner()
		if pod.Planned {
			owner.Name, _, _ = strings.Cut(owner.Name, cluster.ReplicaMark)
		}
		return owner == ref || stored != nil && stored(pod)
	}
	c.pass.Workload, c.request.NoBoundPods = &w, false
}

// predict judges a workload after those so far. They can make it wait, but they prove no never or invalid.
func (b *Batch) predict(c *check) *check {
	b.turns++
	view := b.sequence.View()
	c.turn = b.turns
	predicted := c.predictIn(view)
	if view == b.engine.Cluster || !predicted.has(diag.Never) && !predicted.has(diag.Invalid) {
		return predicted
	}
	alone := c.predictIn(b.engine.Cluster)
	var weakens diag.Premise
	if predicted.has(diag.Never) && !alone.has(diag.Never) {
		weakens |= diag.Prediction
	}
	if predicted.has(diag.Invalid) && !alone.has(diag.Invalid) {
		weakens |= diag.IsNew
	}
	if weakens != 0 {
		predicted.pass.Assume(diag.Assumption{
			Reason:  "this holds only after the earlier objects of this run, which may release what they take",
			Weakens: weakens,
		})
	}
	return predicted
}

// has reports whether some finding so far implies a verdict.
func (c *check) has(verdict diag.Verdict) bool { return c.pass.Implies(verdict) }
