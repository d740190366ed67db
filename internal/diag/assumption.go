package diag

// Premise is a set of things that an answer takes as settled.
// A finding rests on some premises, and an Assumption weakens some. Where the two meet, the finding is no proof.
type Premise uint32

// The premises: first those about the object and its pods, then those about the cluster, then those of good news.
const (
	// Tolerations: the pod has no toleration but those that we see.
	Tolerations Premise = 1 << iota
	// NodeSelectors: its node selector and node affinity stay as they are.
	NodeSelectors
	// ResourceNames: a resource that no node offers is not renamed, removed or provided in another way.
	ResourceNames
	// CPUAndMemory: its requests for these two are not lowered.
	CPUAndMemory
	// SchedulerName: it goes to the scheduler that it names.
	SchedulerName
	// SecurityFields: nothing fills in its security context, and the namespace's Pod Security level is as we see it.
	SecurityFields
	// StatedAmounts: nothing adds the requests and limits that it leaves out.
	StatedAmounts
	// DeclaredVolumes: nothing adds a volume.
	DeclaredVolumes
	// ObjectAsWritten: the object itself reaches validation unchanged.
	ObjectAsWritten
	// AdmittedFields: the fields that an admission policy or plugin refuses are as we see them, and it applies.
	AdmittedFields
	// IsNew: the cluster does not have the object yet, so what holds only for a create applies.
	IsNew

	// KnownNodes: no nodes come but those of the known pools, and the search over them was complete.
	KnownNodes
	// KnownQuota: a queue can get no quota but what we see.
	KnownQuota
	// PodAffinity: we know which pods an affinity or spread term selects.
	PodAffinity
	// RunsHere: this cluster makes and schedules the pods, as we model it. Every never rests on this.
	RunsHere

	// Accepted: nothing else refuses the object. Valid, runs and waits rest on this.
	Accepted
	// StartsNow: nothing else delays it. Runs rests on this.
	StartsNow
	// StartsLater: nothing else keeps it from starting once there is room. Waits rests on this.
	StartsLater
)

// Sets of premises that are often weakened together.
const (
	// Starts is what an unevaluated obstacle weakens.
	Starts = StartsNow | StartsLater
	// PodAsWritten is what a mutating webhook of unknown effect weakens. Amounts that are written are not among it.
	PodAsWritten = Tolerations | NodeSelectors | ResourceNames | SchedulerName | SecurityFields | StatedAmounts |
		DeclaredVolumes
	// Prediction is every premise of runs, waits and never.
	Prediction = Starts | RunsHere
	// AllPremises is for a doubt that touches every answer.
	AllPremises = ^Premise(0)
)

// Overlaps reports whether two sets share a premise.
func (p Premise) Overlaps(other Premise) bool { return p&other != 0 }

// Premises returns what every finding with this verdict rests on.
func (v Verdict) Premises() Premise {
	switch v {
	case Valid:
		return Accepted
	case Runs:
		return Accepted | StartsNow
	case Waits:
		return Accepted | StartsLater
	case Never:
		return RunsHere
	default:
		return 0
	}
}

// Assumption is something that a stage could not see or evaluate. It changes nothing by itself:
// the engine makes the verdict unknown if that verdict rests on a premise which the assumption weakens.
type Assumption struct {
	// Reason says what is not known, as a Finding's message does.
	Reason  string
	Weakens Premise
	// Path is the field that it is about, and Help what would settle it. Both may be empty.
	Path, Help string
	// NoteRule names the rule of the note that explains a weakened valid, runs or waits. The default is not-modelled.
	NoteRule string
	// WarningRule names the rule under which a weakened invalid or never is reported. By default it keeps its own.
	WarningRule string
}

// Weakened returns all premises that some assumption weakens.
func Weakened(assumptions []Assumption) (premises Premise) {
	for i := range assumptions {
		premises |= assumptions[i].Weakens
	}
	return premises
}
