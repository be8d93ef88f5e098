// Package recipes has the code of docs/recipes.md, which its tests run against real servers.
package recipes
