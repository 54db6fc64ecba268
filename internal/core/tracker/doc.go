// Package tracker turns tracked players' frames and requests into grabs and releases,
// by the rules that package hands states.
package tracker
