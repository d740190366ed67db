package celeval

import (
	"context"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
	"k8s.io/apimachinery/pkg/util/validation/field"
	plugincel "k8s.io/apiserver/pkg/admission/plugin/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
)

// Outcome is what comes of an expression.
type Outcome int

const (
	// True is also a mutation that was applied.
	True Outcome = iota
	// False is a validation or match condition that does not hold.
	False
	// Failed is a runtime error, about which the failurePolicy decides.
	Failed
	// Unknown depends on something that is not known.
	Unknown
)

// Result is an outcome with its evidence.
type Result struct {
	Outcome Outcome
	// Reason is the error, or what is not known. An error may quote the object.
	Reason string
	// Patched are patterns for all that a JSON patch which has failed would have changed.
	Patched []string
	last    step
}

// Path returns the field of the object that the expression read last, or nil.
func (r Result) Path() *field.Path { return r.last.path() }

// Input is what expressions see. It keeps what they have read, so it is for one goroutine.
type Input struct {
	Object Value
	// Few expressions read these, so they are made on first use.
	OldObject, Request, Namespace func() Value

	reads                                 reads
	object, oldObject, request, namespace ref.Val
}

// With returns the input with another object.
func (in *Input) With(object Value) *Input {
	return &Input{Object: object, OldObject: in.OldObject, Request: in.Request, Namespace: in.Namespace}
}

// Evaluation is one policy's look at an input, with one parameter.
type Evaluation struct {
	*Program
	input  *Input
	params Value
	budget int64
	// matching is set while the match conditions run, to which the API server gives no namespaceObject.
	matching    bool
	composition plugincel.CompositionContext
	variables   ref.Val
}

// On begins an evaluation.
func (p *Program) On(input *Input, params Value) *Evaluation {
	return &Evaluation{Program: p, input: input, params: params, budget: celconfig.RuntimeCELCostBudget}
}

// ResolveName mirrors evaluationActivation.ResolveName, k8s.io/apiserver@v0.37.2 pkg/admission/plugin/cel.
func (e *Evaluation) ResolveName(name string) (any, bool) {
	in := e.input
	once := func(value *ref.Val, build func() Value) (any, bool) {
		if *value == nil {
			*value = build().wrap(&in.reads, value == &in.object)
		}
		return *value, true
	}
	switch name {
	case plugincel.ObjectVarName:
		return once(&in.object, func() Value { return in.Object })
	case plugincel.OldObjectVarName:
		return once(&in.oldObject, in.OldObject)
	case plugincel.RequestVarName:
		return once(&in.request, in.Request)
	case plugincel.NamespaceVarName:
		if e.matching {
			return unknown, true
		}
		return once(&in.namespace, in.Namespace)
	case plugincel.ParamsVarName:
		return e.params.wrap(&in.reads, false), true
	case plugincel.AuthorizerVarName, plugincel.RequestResourceAuthorizerVarName:
		return unknown, true
	case plugincel.VariableVarName:
		return e.variables, e.variables != nil
	}
	return nil, false
}

// Parent completes interpreter.Activation.
func (e *Evaluation) Parent() interpreter.Activation { return nil }

const (
	readsUnknown = "it reads something that is not known here, such as the user, a generated name or a hidden value"
	overBudget   = "it runs out of its cost budget"
)

func (e *Evaluation) run(program cel.Program) (ref.Val, Result) {
	if program == nil {
		return nil, Result{Outcome: Unknown, Reason: "it has an expression that this willrun cannot compile"}
	}
	if e.budget < 0 {
		return nil, Result{Outcome: Unknown, Reason: overBudget}
	}
	if e.compiler != nil && e.variables == nil {
		e.composition = e.compiler.CreateContext(context.Background())
		e.variables = e.composition.Variables(e)
	}
	reads := &e.input.reads
	reads.tainted, reads.last = false, step{}
	value, details, err := program.Eval(e)
	if cost := details.ActualCost(); cost != nil {
		e.budget -= int64(min(*cost, celconfig.RuntimeCELCostBudget+1))
	}
	if e.composition != nil {
		e.budget -= e.composition.GetAndResetCost()
	}
	result := Result{last: reads.last}
	switch {
	case e.budget < 0 || err != nil && strings.Contains(err.Error(), "cost limit exceeded"):
		result.Outcome, result.Reason = Unknown, overBudget
	case reads.tainted || types.IsUnknown(value) || err != nil && strings.Contains(err.Error(), "internal error"):
		// A variable that was computed from it must taint the next expression too.
		e.variables = nil
		result.Outcome, result.Reason = Unknown, readsUnknown
	case err != nil:
		result.Outcome, result.Reason = Failed, err.Error()
	case value == types.False:
		result.Outcome = False
	}
	return value, result
}

// Matches evaluates the match conditions. One that is false decides, whatever the others give.
// Mirrors matcher.Match, k8s.io/apiserver@v0.37.2 pkg/admission/plugin/webhook/matchconditions.
func (e *Evaluation) Matches() (worst Result) {
	e.matching, e.budget = true, celconfig.RuntimeCELCostBudgetMatchConditions
	for _, condition := range e.conditions {
		_, result := e.run(condition)
		if result.Outcome == False {
			return result
		}
		if result.Outcome > worst.Outcome {
			worst = result
		}
	}
	e.matching, e.budget, e.variables = false, celconfig.RuntimeCELCostBudget, nil
	return worst
}

// Validate evaluates one of the validations.
func (e *Evaluation) Validate(index int) Result {
	_, result := e.run(e.validations[index])
	return result
}

// Message returns what a validation's messageExpression gives, or "" where its plain message applies.
func (e *Evaluation) Message(index int) string {
	value, result := e.run(e.messages[index])
	text, _ := value.(types.String)
	message := strings.TrimSpace(string(text))
	if result.Outcome != True || len(message) > celconfig.MaxEvaluatedMessageExpressionSizeBytes ||
		strings.Contains(message, "\n") {
		return ""
	}
	return message
}
