// Package briskecho has nothing of its own. Import the package for your version of Echo,
// so that the other version isn't compiled:
//
//   - [github.com/brisk-go/brisk/contrib/echo/echo4]
//   - [github.com/brisk-go/brisk/contrib/echo/echo5]
package briskecho
