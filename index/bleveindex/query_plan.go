package bleveindex

import (
	"slices"

	"harvest/index/query"
)

// A nodeCost orders the operands of an AND. Cheap operands run first and reduce the candidates of the others.
type nodeCost int

const (
	costTerm nodeCost = iota
	costCompound
	costFilter
	costNegation
)

func getNodeCost(node query.Node) nodeCost {
	switch node.(type) {
	case query.Word, query.Identifier, query.Prefix:
		return costTerm
	case query.Phrase, query.Or, query.And:
		return costCompound
	case query.Not:
		return costNegation
	}
	return costFilter
}

// rewriteForAnyWord returns a tree that requires only one of the words of tree.
// Negations, and filters such as site and date, remain required.
func rewriteForAnyWord(tree query.Node) query.Node {
	var optional query.Or
	var required query.And
	for _, operand := range flattenAnd(tree) {
		if getNodeCost(operand) < costFilter {
			optional = append(optional, operand)
		} else {
			required = append(required, operand)
		}
	}
	if len(optional) > 0 {
		required = append(required, optional)
	}
	return required
}

// flattenAnd returns the operands of node and of its nested ANDs, or node itself if it is not an AND.
func flattenAnd(node query.Node) (operands []query.Node) {
	conjunction, ok := node.(query.And)
	if !ok {
		return []query.Node{node}
	}
	for _, operand := range conjunction {
		operands = append(operands, flattenAnd(operand)...)
	}
	return operands
}

// containsUnion reports whether node is an OR or has one below it.
func containsUnion(node query.Node) bool {
	switch node := node.(type) {
	case query.And:
		return slices.ContainsFunc(node, containsUnion)
	case query.Not:
		return containsUnion(node.Operand)
	case query.Or:
		return true
	}
	return false
}
