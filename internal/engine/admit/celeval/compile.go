// Package celeval evaluates the expressions of admission policies and webhooks with the API server's own compiler,
// libraries and patchers, on objects of which parts are not known. An answer that depends on such a part is Unknown.
package celeval

import (
	"encoding/json"
	"sync"

	"github.com/google/cel-go/cel"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	plugincel "k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/policy/mutating/patch"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/utils/lru"
)

// Source is the expressions of one policy or webhook.
type Source struct {
	HasParams   bool
	Variables   []admissionv1.Variable
	Conditions  []admissionv1.MatchCondition
	Validations []admissionv1.Validation
	Mutations   []admissionv1.Mutation
}

// Program is a compiled Source. It is safe for concurrent use.
type Program struct {
	// compiler holds the variables. It is nil where there are none.
	compiler *plugincel.CompositedCompiler
	// A cel.Program is nil where the expression does not compile, which it may well do on a newer server.
	conditions, validations, messages, mutations []cel.Program
	patchTypes                                   []admissionv1.PatchType
}

// maxPrograms is far more than a cluster has at one time.
const maxPrograms = 2048

// programs is keyed by the text, so that a policy is compiled once for each version of it, whatever the view.
var programs = sync.OnceValue(func() *lru.Cache { return lru.New(maxPrograms) })

// Compile returns the program for a source.
func Compile(source Source) *Program {
	key, _ := json.Marshal(source) // It is all text.
	program, ok := programs().Get(string(key))
	if !ok {
		program = sync.OnceValue(func() *Program { return compile(source) })
		programs().Add(string(key), program)
	}
	return program.(func() *Program)()
}

func newCompiler() *plugincel.CompositedCompiler {
	compiler, err := plugincel.NewCompositedCompiler(environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()))
	if err != nil {
		panic(err) // It only extends the library's own environment.
	}
	return compiler
}

// sharedCompiler serves the sources without variables. Making one takes longer than compiling most expressions.
var sharedCompiler = sync.OnceValue(newCompiler)

// Mirrors compilePolicy, k8s.io/apiserver@v0.37.2 pkg/admission/plugin/policy/validating and mutating.
func compile(source Source) *Program {
	p := &Program{}
	options := plugincel.OptionalVariableDeclarations{HasParams: source.HasParams, HasAuthorizer: true}
	compiler, variablesCompile := sharedCompiler(), true
	if len(source.Variables) > 0 {
		compiler = newCompiler()
		p.compiler = compiler
	}
	for _, variable := range source.Variables {
		named := expression{variable.Name, variable.Expression, cel.AnyType}
		result := compiler.CompileAndStoreVariable(named, options, environment.StoredExpressions)
		variablesCompile = variablesCompile && result.Error == nil
	}
	one := func(accessor plugincel.ExpressionAccessor) cel.Program {
		if !variablesCompile || accessor.GetExpression() == "" {
			return nil
		}
		return compiler.CompileCELExpression(accessor, options, environment.StoredExpressions).Program
	}
	for _, condition := range source.Conditions {
		p.conditions = append(p.conditions, one(expression{text: condition.Expression, result: cel.BoolType}))
	}
	for _, validation := range source.Validations {
		p.validations = append(p.validations, one(expression{text: validation.Expression, result: cel.BoolType}))
		p.messages = append(p.messages, one(expression{text: validation.MessageExpression, result: cel.StringType}))
	}
	options.HasPatchTypes = true
	for _, mutation := range source.Mutations {
		var program cel.Program
		if mutation.PatchType == admissionv1.PatchTypeJSONPatch && mutation.JSONPatch != nil {
			program = one(&patch.JSONPatchCondition{Expression: mutation.JSONPatch.Expression})
		} else if mutation.PatchType == admissionv1.PatchTypeApplyConfiguration && mutation.ApplyConfiguration != nil {
			program = one(&patch.ApplyConfigurationCondition{Expression: mutation.ApplyConfiguration.Expression})
		}
		p.mutations, p.patchTypes = append(p.mutations, program), append(p.patchTypes, mutation.PatchType)
	}
	return p
}

type expression struct {
	name, text string
	result     *cel.Type
}

func (e expression) GetName() string          { return e.name }
func (e expression) GetExpression() string    { return e.text }
func (e expression) ReturnTypes() []*cel.Type { return []*cel.Type{e.result} }
