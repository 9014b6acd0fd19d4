export const WON = 'Congratulations, you won!';
export const NO_UNDO = '*** You cannot undo past the beginning of the game. Retry. ***';
